"""How a client knows its server, and proves itself to it."""

import re
from dataclasses import dataclass, field
from pathlib import Path

import grpc

from ..core.errors import AffordantError

AUTHORITY, CERTIFICATE, KEY, TOKEN = "ca.crt", "tls.crt", "tls.key", "token"

_TOKEN_PATTERN = re.compile(r"[!-~]{16,4096}")


@dataclass(frozen=True)
class Credentials:
    """With any of these, the connection uses TLS. Certificates and keys are PEM."""

    authority: bytes | None = None
    """That which signed the server's certificate. Without it, the usual public ones are trusted."""
    certificate: bytes | None = None
    key: bytes | None = field(default=None, repr=False)
    token: str | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if (self.certificate is None) != (self.key is None):
            raise AffordantError(f"a certificate ({CERTIFICATE}) and its key ({KEY}) come together")
        if self.token is not None and not _TOKEN_PATTERN.fullmatch(self.token):
            raise AffordantError("a token must be 16 to 4,096 ASCII characters, without spaces")

    @classmethod
    def load(cls, folder: str | Path, authority: str = AUTHORITY) -> "Credentials":
        """From a folder such as `affordant certificates` writes."""
        try:
            present = {path.name: path for path in Path(folder).iterdir()}
            found = [present[name].read_bytes() if name in present else None for name in (authority, CERTIFICATE, KEY)]
            token = present[TOKEN].read_text("utf-8-sig", errors="replace").strip() if TOKEN in present else None
        except OSError as error:
            raise AffordantError(f"cannot read {error.filename}: {error.strerror}") from error
        if token is None and found == [None] * 3:
            raise AffordantError(f"{folder} holds none of {authority}, {CERTIFICATE}, {KEY} and {TOKEN}")
        for name, content in zip((authority, CERTIFICATE, KEY), found, strict=True):
            if content is not None and b"-----BEGIN " not in content:
                raise AffordantError(f"{present[name]} is not a PEM file")
        return cls(found[0], found[1], found[2], token)

    def for_channel(self) -> grpc.ChannelCredentials:
        tls = grpc.ssl_channel_credentials(self.authority, self.key, self.certificate)
        if self.token is None:
            return tls
        return grpc.composite_channel_credentials(tls, grpc.access_token_call_credentials(self.token))
