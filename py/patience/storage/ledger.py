"""One game's results: its pages, and a summary that counts only while it names those very pages."""

from __future__ import annotations

import json
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import cached_property
from typing import Any

from patience.errors import PatienceError
from patience.play.origin import fingerprint
from patience.rules.shallow_json import parse_json
from patience.storage.packing import packed, unpacked
from patience.storage.page_writer import PageWriter, Source
from patience.storage.pages import (
    PAGE_SIZE,
    Page,
    describe,
    page_key,
    page_results,
    paginated,
    winning_streaks,
)
from patience.storage.result_format import Identity, Result, in_order, precedence
from patience.storage.statistics import Months, Statistics, Totals
from patience.storage.store import NewerRecordError, Record, Store, checked
from patience.storage.version_1 import LooseResult

SUMMARIES = "summary/"
_RECENT = 100
_FEW = 16  # results, which are quicker added one by one than by reading every page


class LostPageError(Exception):
    """A page or part of the summary is damaged or gone: the ledger must be counted afresh."""


class Ledger:
    """Changes take effect here at once, and reach storage with `flush`."""

    def __init__(self, store: Store, game_id: str, keys: set[str], *, recount: bool) -> None:
        self.writer = PageWriter(store, keys)
        self.totals = Totals()
        self.recent: list[Result] = []  # without practice, oldest first
        self._summary: Record = {}  # as it was read
        self._streaks = (0, 0)
        self._store = store
        self._game_id = game_id
        self._is_summary_due = False
        if keys and (recount or not self._read_summary()):
            self._rebuild([])

    @cached_property
    def _pages(self) -> list[Page]:
        """In order, with no attempt in two. The list is long, so it is unpacked only if needed."""
        return list(map(Page._make, self._part("pages"))) if self._summary else []

    @cached_property
    def months(self) -> Months:
        return Months(self._part("months") if self._summary else {})

    def statistics(self) -> Statistics:
        return self.totals.statistics(self._streaks, self.recent)

    def results(self) -> list[Result]:
        return [result for page in self._pages for result in self._read(page)]

    def find(self, identity: Identity) -> Result | None:
        return next((result for _, result in self._places(identity)), None)

    def first_win(self, day: date) -> Result | None:
        text = str(day)
        if day not in self.totals.days_won:
            return None
        pages = (page for page in self._pages if page.may_have_won(text))
        results = (result for page in pages for result in self._read(page, holding=text))
        wins = (result for result in results if result.won and not result.practice)
        return next((win for win in wins if win.daily == text), None)

    def add(self, result: Result) -> None:
        earlier = self.find(result.identity)
        if not result.replaces(earlier):
            return
        self.months.count(result, 1)
        self.totals.add(result)
        self._insert(result)
        if not result.practice:
            self.recent = sorted([*self.recent, result], key=in_order)[-_RECENT:]
        if earlier:
            self._take_back(earlier)

    def take_over(self, loose: Sequence[LooseResult]) -> None:
        if len(loose) > _FEW:
            self._rebuild(loose)
            return
        for one in sorted(loose, key=lambda one: in_order(one.result)):
            self.add(one.result)
            self.writer.drop(one)

    def flush(self) -> None:
        """Raises StorageError if a page is refused. A summary can always be made again."""
        self.writer.flush()
        if self._is_summary_due:
            self._is_summary_due = False
            with suppress(PatienceError):
                self._write_summary()

    def _places(self, identity: Identity) -> Iterator[tuple[int, Result]]:
        deal, attempt = identity
        if self.totals.may_have_played(deal):
            for index, page in reversed(list(enumerate(self._pages))):
                if page.may_hold(attempt):
                    results = self._read(page, holding=attempt)
                    yield from ((index, one) for one in results if one.identity == identity)

    def _read(self, page: Page, holding: str = "") -> list[Result]:
        """Nothing is parsed unless the page has the text `holding`."""
        key = page_key(self._game_id, page.name)
        if (text := self.writer.read(key)) is None:
            raise LostPageError
        return page_results(key, text) if holding in text else []

    def _insert(self, result: Result) -> None:
        """A new page takes in those before it that are no larger, as a binary counter carries."""
        pages, place = self._pages, list(in_order(result))
        start = end = bisect_right(pages, place, key=lambda page: page.first)
        size = 1
        if start and place < pages[start - 1].last:
            start -= 1
        else:
            while start and pages[start - 1].size <= min(size, PAGE_SIZE - size):
                start -= 1
                size += pages[start].size
        results = [one for page in pages[start:end] for one in self._read(page)]
        self._replace(start, end, sorted([*results, result], key=in_order))

    def _take_back(self, loss: Result) -> None:
        index = next(index for index, result in self._places(loss.identity) if result == loss)
        kept = [result for result in self._read(self._pages[index]) if result != loss]
        self._replace(index, index + 1, kept)
        self.totals.take_back(loss)
        self.months.count(loss, -1)
        self._read_recent()

    def _read_recent(self) -> None:
        self.recent = []
        for page in reversed(self._pages):
            self.recent[:0] = (result for result in self._read(page) if not result.practice)
            if len(self.recent) >= _RECENT:
                break
        del self.recent[:-_RECENT]

    def _replace(self, start: int, end: int, results: Sequence[Result]) -> None:
        pages = [describe(self.writer.write(part), part) for part in paginated(results)]
        for page in self._pages[start:end]:
            self.writer.drop(page_key(self._game_id, page.name))
        self._pages[start:end] = pages
        self._streaks = winning_streaks(self._pages)
        self._is_summary_due = True

    def _rebuild(self, loose: Sequence[LooseResult]) -> None:
        """Works everything out from the pages, which may overlap if tabs raced or were killed."""
        texts = ((key, self.writer.read(key)) for key in sorted(self.writer.keys()))
        old = {key: page_results(key, text) for key, text in texts if text}
        sources: dict[Source, Sequence[Result]] = {one: [one.result] for one in loose}
        sources |= old.items()
        parts = _arranged(_one_an_attempt(sources), old)
        # Each source goes as soon as its results are safe, so little spare room is needed.
        homes = {one.identity: index for index, (_, part) in enumerate(parts) for one in part}
        done_after: dict[int, list[Source]] = {}
        for source, results in sources.items():
            done_after.setdefault(max(homes[one.identity] for one in results), []).append(source)
        self._pages, self.totals, self.months = [], Totals(), Months({})
        for index, (old_key, part) in enumerate(parts):
            key = old_key or self.writer.write(part)
            self._pages.append(describe(key, part))
            for source in done_after.get(index, ()):
                if source != key:
                    self.writer.drop(source)
            for result in part:
                self.totals.add(result)
                self.months.count(result, 1)
        self._streaks, self._is_summary_due = winning_streaks(self._pages), True
        self._read_recent()

    def _stored_summary(self) -> Record:
        return checked(parse_json(self._store.storage.get(SUMMARIES + self._game_id) or ""))

    def _read_summary(self) -> bool:
        try:
            record = self._stored_summary()
            summary = json.loads(unpacked(record, "figures"))
        except PatienceError:
            return False
        if not isinstance(summary, dict) or summary.get("of") != self._page_names():
            return False
        self._summary, self._streaks = record, tuple(summary["streaks"])
        self.recent = list(map(Result._make, summary["recent"]))
        self.totals = Totals(summary["totals"])
        return True

    def _write_summary(self) -> None:
        try:
            self._stored_summary()
        except NewerRecordError:
            raise
        except PatienceError:
            pass  # missing or damaged, and nothing that the pages do not hold
        summary = {
            "of": self._page_names(),
            "streaks": self._streaks,
            "recent": self.recent,
            "totals": self.totals.as_record(),
        }
        parts = packed(self._pages, "pages") | packed(self.months.sums, "months")
        self._store.write(SUMMARIES + self._game_id, packed(summary, "figures") | parts)

    def _part(self, name: str) -> Any:
        try:
            return json.loads(unpacked(self._summary, name))
        except PatienceError:
            raise LostPageError from None

    def _page_names(self) -> str:
        return fingerprint(" ".join(sorted(self.writer.stored)))


def _one_an_attempt(sources: dict[Source, Sequence[Result]]) -> list[Result]:
    standing: dict[Identity, Result] = {}
    for results in sources.values():
        for result in results:
            other = standing.setdefault(result.identity, result)
            if other is not result and precedence(result) < precedence(other):
                standing[result.identity] = result
    return sorted(standing.values(), key=in_order)


def _arranged(
    results: list[Result], old: dict[str, list[Result]]
) -> list[tuple[str | None, Sequence[Result]]]:
    """The results as pages, with the key of each old page that can stay as it is."""
    starting_with = {page[0]: key for key, page in old.items()}
    parts: list[tuple[str | None, Sequence[Result]]] = []
    placed = at = 0
    while at < len(results):
        key = starting_with.get(results[at])
        if key and results[at : at + len(old[key])] == old[key]:
            parts += [*((None, part) for part in paginated(results[placed:at])), (key, old[key])]
            placed = at = at + len(old[key])
        else:
            at += 1
    return parts + [(None, part) for part in paginated(results[placed:])]
