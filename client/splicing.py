"""Serialising a message around large arrays, which are copied once.

Built the usual way, a picture is copied at each level of nesting and twice more on the way out, and that took longer
than sending it. Protobuf defines the concatenation of two encodings as their merge, so the library writes the small
fields, and the large ones follow as pieces.
"""

from collections.abc import Iterable

from google.protobuf.message import Message

Pieces = list[bytes | memoryview]

_LENGTH_DELIMITED = 2


def spliced(message: Message, field: str, values: Iterable[Pieces]) -> Pieces:
    """The encoding of `message` with these values added to `field`, which holds bytes or messages."""
    tag = _varint(message.DESCRIPTOR.fields_by_name[field].number << 3 | _LENGTH_DELIMITED)
    pieces: Pieces = [message.SerializeToString()]
    for value in values:
        pieces += [tag + _varint(sum(map(len, value))), *value]
    return pieces


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + _varint(number >> 7)
