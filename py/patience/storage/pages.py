"""A page: some results of one game, packed under a key that is made from its text.

A page is never changed, only succeeded, so two tabs cannot write over each other's results.
"""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from itertools import accumulate, repeat
from typing import Any, NamedTuple

from patience.play.origin import fingerprint
from patience.rules.shallow_json import parse_json
from patience.storage.fields import is_dated
from patience.storage.packing import packed, unpacked
from patience.storage.result_format import Result, decode_result, in_order
from patience.storage.store import Record, check_key, format_record, invalid
from patience.storage.version_1 import RESULTS

# Version 1 puts what it cannot read under this prefix into its exports, which so stay whole.
PAGES = f"{RESULTS}pages/"
PAGE_SIZE = 1024
_ENDED_AT = Result._fields.index("ended_at")


class Page(NamedTuple):
    """What a summary knows of a page, so as to open few."""

    name: str
    size: int
    first: list[Any]  # its first and last result's places in the order
    last: list[Any]
    dated_names: list[str]  # the lowest and the highest, if it has any
    has_other_names: bool
    days_won: list[str]  # the earliest and the latest, if it has any
    runs: list[int]  # of wins: the first, the longest and the last; one alone if it has no loss

    def may_hold(self, attempt: str) -> bool:
        return _spans(self.dated_names, attempt) if is_dated(attempt) else self.has_other_names

    def may_have_won(self, day: str) -> bool:
        return _spans(self.days_won, day)


def describe(key: str, results: Sequence[Result]) -> Page:
    counted = [result for result in results if not result.practice]
    dated = [result.attempt for result in results if is_dated(result.attempt)]
    outcomes = "".join("W" if result.won else "L" for result in counted)
    runs = [len(run) for run in outcomes.split("L")]
    return Page(
        key.rpartition("/")[2],
        len(results),
        list(in_order(results[0])),
        list(in_order(results[-1])),
        _span(dated),
        len(dated) < len(results),
        _span([result.daily for result in counted if result.won and result.daily]),
        runs if len(runs) == 1 else [runs[0], max(runs), runs[-1]],
    )


def winning_streaks(pages: Iterable[Page]) -> tuple[int, int]:
    """The current and the best."""
    current = best = 0
    for page in pages:
        best = max(best, current + page.runs[0], *page.runs)
        current = current + page.runs[0] if len(page.runs) == 1 else page.runs[-1]
    return current, best


def paginated(results: Sequence[Result]) -> list[Sequence[Result]]:
    """As few pages as will do, of even sizes."""
    total, count = len(results), -(-len(results) // PAGE_SIZE)
    return [results[total * n // count : total * (n + 1) // count] for n in range(count)]


def page_key(game_id: str, name: str) -> str:
    return f"{PAGES}{game_id}/{name}"


def encode_page(results: Sequence[Result]) -> tuple[str, str]:
    """The key and text for results in order. Like packs best beside like, so it holds columns."""
    columns = list(zip(*results, strict=True))
    moments = columns[_ENDED_AT]
    columns[_ENDED_AT] = tuple(map(int.__sub__, moments, (0, *moments)))
    text = format_record(packed(columns[1:]))
    return _key_of(results[0].game, text), text


def page_json(key: str, record: Record) -> str:
    check_key(key, _key_of(key.split("/")[2], format_record(record)))
    return unpacked(record)


def page_results(key: str, text: str) -> list[Result]:
    """From `page_json`, whose checksums vouch for the fields."""
    columns = [repeat(key.split("/")[2]), *json.loads(text)]
    columns[_ENDED_AT] = accumulate(columns[_ENDED_AT])
    return list(map(Result._make, zip(*columns, strict=False)))


def decode_foreign_page(key: str, record: Record) -> list[Result]:
    """Checks every field, for a page that came in a file."""
    text = page_json(key, record)
    parse_json(text)
    try:
        return [decode_result(result._asdict()) for result in page_results(key, text)]
    except (TypeError, IndexError):
        raise invalid("packed") from None


def _key_of(game_id: str, text: str) -> str:
    return page_key(game_id, fingerprint(game_id + text))


def _span(values: Sequence[str]) -> list[str]:
    return [min(values), max(values)] if values else []


def _spans(span: Sequence[str], value: str) -> bool:
    return bool(span) and span[0] <= value <= span[1]
