"""JSON squeezed into few characters, with a checksum."""

from __future__ import annotations

import json
import zlib
from binascii import a2b_base64, b2a_base64

from patience.storage.store import Record, field, invalid

_MOST_UNPACKED = 2**22  # bytes; a full page has about a sixtieth of it


def packed(value: object, name: str = "packed") -> Record:
    data = zlib.compress(json.dumps(value, separators=(",", ":")).encode())
    return {name: b2a_base64(data, newline=False).decode()}


def unpacked(record: Record, name: str = "packed") -> str:
    """The JSON text. Raises PatienceError if any of it has changed."""
    inflater = zlib.decompressobj()
    try:
        data = a2b_base64(field(record, name, str), strict_mode=True)
        text = inflater.decompress(data, _MOST_UNPACKED).decode()
    except (ValueError, zlib.error):
        raise invalid(name) from None
    if not inflater.eof:
        raise invalid(name)
    return text
