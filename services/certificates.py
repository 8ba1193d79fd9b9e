"""Credentials for development: a throwaway authority, a server's folder and a client's."""

import ipaddress
import secrets
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from ..client.credentials import AUTHORITY, CERTIFICATE, KEY, TOKEN
from ..core.errors import AffordantError
from ..core.files import replacing
from .endpoint import CLIENTS

DAYS = 365
_ALWAYS_NAMED = ("localhost", "127.0.0.1", "::1")


class _Authority:
    """Its key is never written, so nobody can mint another client later."""

    def __init__(self) -> None:
        self._key, self._name = _new_key(), _name("affordant development authority")
        signing = x509.KeyUsage(False, False, False, False, False, True, True, False, False)
        self.certificate = self._sign(self._name, self._key, [x509.BasicConstraints(True, 0), signing])

    def issue(self, name: str, *extensions: x509.ExtensionType) -> dict[str, bytes]:
        key = _new_key()
        return {
            CERTIFICATE: self._sign(_name(name), key, [x509.BasicConstraints(False, None), *extensions]),
            KEY: key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        }

    def _sign(self, name: x509.Name, key: ec.EllipticCurvePrivateKey, extensions: list[x509.ExtensionType]) -> bytes:
        start, public = datetime.now(UTC) - timedelta(days=1), key.public_key()  # A robot's clock may be behind.
        end = start + timedelta(days=DAYS + 1)
        builder = x509.CertificateBuilder(self._name, name, public, x509.random_serial_number(), start, end)
        identifiers = [
            x509.SubjectKeyIdentifier.from_public_key(public),
            x509.AuthorityKeyIdentifier.from_issuer_public_key(self._key.public_key()),
        ]
        for extension in (*extensions, *identifiers):
            builder = builder.add_extension(extension, isinstance(extension, x509.BasicConstraints | x509.KeyUsage))
        return builder.sign(self._key, hashes.SHA256()).public_bytes(Encoding.PEM)


def write_certificates(folder: Path, hosts: Sequence[str] = (), token: bool = False) -> None:
    """`hosts` are the server's names and addresses. Clients prove themselves by certificate, or else by `token`."""
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise AffordantError(f"{folder} is not empty, and keys are never replaced; choose a new folder")
    authority = _Authority()
    names = x509.SubjectAlternativeName(map(_host, dict.fromkeys((*hosts, *_ALWAYS_NAMED))))
    server = authority.issue("affordant server", names, x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]))
    client = {AUTHORITY: authority.certificate}
    if token:
        server[TOKEN] = client[TOKEN] = secrets.token_urlsafe(32).encode()
    else:
        server[CLIENTS] = authority.certificate
        client |= authority.issue("affordant client", x509.ExtendedKeyUsage([ExtendedKeyUsageOID.CLIENT_AUTH]))
    try:
        with replacing(folder.absolute()) as draft:
            for side, files in (("server", server), ("client", client)):
                (draft / side).mkdir(0o700, parents=True)
                for name, content in files.items():
                    (draft / side / name).touch(0o600)
                    (draft / side / name).write_bytes(content)
            (draft / ".gitignore").write_text("*\n")
    except OSError as error:
        raise AffordantError(f"cannot write {folder}: {error.strerror}") from error


def _new_key() -> ec.EllipticCurvePrivateKey:
    return ec.generate_private_key(ec.SECP256R1())


def _name(common_name: str) -> x509.Name:
    return x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, common_name)])


def _host(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        if not (host.isascii() and host.removeprefix("*.").translate(dict.fromkeys(b".-_")).isalnum()):
            raise AffordantError(f"--host {host!r} is neither a host's name nor an IP address; give no port") from None
        return x509.DNSName(host)
