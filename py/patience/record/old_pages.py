"""Format 2's pages of results, which are mended or salvaged if they are damaged.

A page is base64 of zlib of JSON, with an array for each field. Its key ends in two checksums.
"""

from __future__ import annotations

import json
import re
import zlib
from binascii import a2b_base64
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

from patience.play.origin import fingerprint
from patience.record.old_formats import RESULT_FIELDS
from patience.record.store import Record

_ADLER = 65521
_MOST_UNPACKED = 2**22  # bytes; a full page has about a sixtieth of it
_NEEDED = RESULT_FIELDS.index("won") + 1  # columns, without which a row says nothing
_TYPES: dict[str, tuple[type, ...]] = {
    **dict.fromkeys(("won", "aided", "practice", "repeat"), (bool,)),
    **dict.fromkeys(("ms", "moves", "ended_at"), (int,)),
    **{"deal": (int, str), "attempt": (str,), "daily": (str,), "home": (int, type(None))},
}


class Page(NamedTuple):
    results: list[Record]
    is_whole: bool
    size: int  # how many it had, or 0 if even that is unknown


def read_page(game_id: str, name: str, text: str) -> Page:
    data, is_whole = _inflated(text, "packed")
    if not is_whole and (mended := _mended(game_id, name, text)):
        data, is_whole = _inflated(mended, "packed")
    columns = _columns(data)
    size = len(columns[0]) if columns else 0
    if len(columns) < _NEEDED:
        return Page([], False, size)
    fields = dict(zip(RESULT_FIELDS, columns, strict=False))
    steps = fields.get("ended_at")
    fields["ended_at"] = list(accumulate(steps) if steps else map(_begun_at, fields["attempt"]))
    rows = (dict(zip(fields, row, strict=True)) for row in zip(*fields.values(), strict=True))
    is_whole = is_whole and len(columns) == len(RESULT_FIELDS)
    return Page([row | {"game": game_id} for row in rows], is_whole, size)


class OldSummary:
    """What format 2's summary of a game knows of a page that cannot be read."""

    def __init__(self, text: str, page_name: str) -> None:
        self.size, self.results, self.days = 0, list[Record](), dict[str, Any]()
        with suppress(ValueError, LookupError, TypeError, StopIteration):
            figures = _whole(text, "figures")
            totals = figures["totals"]
            self.days = {"first": totals["first_day"], "bits": totals["days"]}
            page = next(page for page in _whole(text, "pages") if page[0] == page_name)
            _, self.size, first, last, *_ = page
            rows = (
                dict(zip(("game", *RESULT_FIELDS), it, strict=True)) for it in figures["recent"]
            )
            self.results = [it for it in rows if first <= [it["ended_at"], it["attempt"]] <= last]


def _whole(text: str, name: str) -> Any:
    data, is_whole = _inflated(text, name)
    return json.loads(data if is_whole else "")


def _inflated(text: str, name: str) -> tuple[str, bool]:
    """As much of a packed field as unpacks, and whether that is all of it."""
    found = re.search(f'"{name}": ?"([A-Za-z0-9+/]*)', text)
    letters = found[1] if found else ""
    packed = a2b_base64(letters[: len(letters) - (len(letters) % 4 == 1)] + "==")
    inflater, data = zlib.decompressobj(), bytearray()
    with suppress(zlib.error):
        for at in range(0, len(packed), 64):
            if len(data) < _MOST_UNPACKED:
                data += inflater.decompress(packed[at : at + 64])
    return data.decode(errors="replace"), inflater.eof


def _mended(game_id: str, name: str, text: str) -> str | None:
    """One changed character: the key's Adler-32 says by how much and where, and its CRC agrees."""
    data = bytearray((game_id + text).encode("ascii", "replace"))
    with suppress(ValueError):
        wanted, found = int(name[8:], 16), zlib.adler32(data)
        change = ((wanted & 0xFFFF) - (found & 0xFFFF)) % _ADLER
        from_end = ((wanted >> 16) - (found >> 16)) * pow(change, -1, _ADLER) % _ADLER
        for at in range(len(data) - from_end, len(game_id) - 1, -_ADLER):
            if at < len(data):
                tried = data.copy()
                tried[at] = (tried[at] + change) % _ADLER
                if fingerprint(tried.decode()) == name:
                    return tried.decode()[len(game_id) :]
    return None


def _columns(data: str) -> list[list[Any]]:
    """Those before the first that is cut short, or has the wrong length or kind of value."""
    columns: list[list[Any]] = []
    for name, text in zip(RESULT_FIELDS, data[2:].split("],["), strict=False):
        if "[" in text or "{" in text:
            break
        try:
            column = json.loads(f"[{text.removesuffix(']]')}]")
        except ValueError:
            break
        if len(column) != len(columns[0] if columns else column):
            break
        if not all(type(value) in _TYPES[name] for value in column):
            break
        columns.append(column)
    # The first column has no other to be measured against, and may have been cut short.
    return columns if "],[" in data else []


def _begun_at(attempt: str) -> int:
    """Most names hold the second at which the attempt began."""
    return int(attempt[1:9], 16) * 1000 if re.fullmatch("t[0-9a-f]{14}", attempt) else 0
