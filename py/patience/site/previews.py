"""The pictures that go with a shared link. tools/previews.py draws them, without their felt."""

import struct
import zlib
from collections.abc import Iterator

WIDTH, HEIGHT = 1200, 630
GENERAL = "solitaire"  # in place of a family

_SIGNATURE_LENGTH = 8


def on_felt(picture: bytes, colour: str) -> bytes:
    """A PNG with a palette, laid over #rrggbb. Only its palette need change."""
    chunks, felt = list(_chunks(picture)), bytes.fromhex(colour[1:])
    palette, given = dict(chunks)[b"PLTE"], dict(chunks)[b"tRNS"]
    opacity = given.ljust(len(palette) // 3, b"\xff")
    mixed = bytes(
        round((value * opacity[at // 3] + felt[at % 3] * (255 - opacity[at // 3])) / 255)
        for at, value in enumerate(palette)
    )
    kept = ((kind, mixed if kind == b"PLTE" else data) for kind, data in chunks if kind != b"tRNS")
    return picture[:_SIGNATURE_LENGTH] + b"".join(_chunk(*chunk) for chunk in kept)


def _chunks(picture: bytes) -> Iterator[tuple[bytes, bytes]]:
    at = _SIGNATURE_LENGTH
    while at < len(picture):
        length, kind = struct.unpack_from(">I4s", picture, at)
        yield kind, picture[at + 8 : at + 8 + length]
        at += length + 12


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
