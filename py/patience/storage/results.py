"""Every game's results: one for each attempt."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TypeVar

from patience.games import GAMES, SiteGame
from patience.storage.ledger import SUMMARIES, Ledger, LostPageError
from patience.storage.pages import PAGES, page_key
from patience.storage.result_format import Result as Result
from patience.storage.result_format import result_of as result_of
from patience.storage.store import StorageError, Store
from patience.storage.version_1 import RESULTS, decode_loose

_T = TypeVar("_T")
_Folders = dict[str, set[str]]


class Results:
    """A result that storage refuses still counts for this visit, and is written when it can be."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._ledgers: dict[str, Ledger] = {}
        self._unsaved: dict[str, list[Result]] = {}

    def migrate(self) -> None:
        """Takes over what version 1 has written. Any question about a game does so too."""
        keys = self._keys_by_folder()
        for game_id in GAMES:
            if f"{RESULTS}{game_id}/" in keys:
                self._ask(game_id, keys, lambda _: None)

    def ask(self, game: SiteGame, question: Callable[[Ledger], _T]) -> _T:
        return self.ask_each([game], question)[game]

    def ask_each(
        self, games: Iterable[SiteGame], question: Callable[[Ledger], _T]
    ) -> dict[SiteGame, _T]:
        keys = self._keys_by_folder()
        return {game: self._ask(game.id, keys, question) for game in games}

    def of(self, game: SiteGame) -> list[Result]:
        """Oldest first. It reads every page."""
        return self.ask(game, Ledger.results)

    def record(self, game: SiteGame, result: Result) -> None:
        """Raises StorageError."""

        def add(ledger: Ledger) -> Result:
            marked = result._replace(repeat=_is_repeat(result, ledger))
            ledger.add(marked)
            return marked

        added = self.ask(game, add)
        self._unsaved.setdefault(game.id, []).append(added)
        self._flush(game.id)

    def retry(self) -> None:
        """Raises StorageError."""
        for game_id in list(self._unsaved):
            self._ask(game_id, self._keys_by_folder(), lambda _: None)
            self._flush(game_id)

    def erase(self, game: SiteGame) -> None:
        self._unsaved.pop(game.id, None)
        self._ledgers.pop(game.id, None)
        for key in self._store.keys((page_key(game.id, ""), f"{RESULTS}{game.id}/")):
            self._store.storage.remove(key)
        self._store.storage.remove(SUMMARIES + game.id)

    def _keys_by_folder(self) -> _Folders:
        folders: _Folders = {}
        for key in self._store.keys(RESULTS):
            game_at = len(PAGES if key.startswith(PAGES) else RESULTS)
            folders.setdefault(key[: key.find("/", game_at) + 1], set()).add(key)
        return folders

    def _ask(self, game_id: str, keys: _Folders, question: Callable[[Ledger], _T]) -> _T:
        recount = False
        while True:
            try:
                return question(self._up_to_date(game_id, keys, recount=recount))
            except LostPageError:
                keys, recount = self._keys_by_folder(), True

    def _up_to_date(self, game_id: str, keys: _Folders, *, recount: bool) -> Ledger:
        pages = keys.get(page_key(game_id, ""), set())
        ledger = self._ledgers.get(game_id)
        if recount or ledger is None or ledger.writer.stored != pages:
            ledger = self._ledgers[game_id] = Ledger(self._store, game_id, pages, recount=recount)
            for result in self._unsaved.get(game_id, ()):
                ledger.add(result)
        new = keys.get(f"{RESULTS}{game_id}/", set()) - ledger.writer.loose_keys()
        ledger.take_over(
            [one for key in sorted(new) if (one := self._store.read(key, decode_loose))]
        )
        with suppress(StorageError):
            self._flush(game_id)
        return ledger

    def _flush(self, game_id: str) -> None:
        self._ledgers[game_id].flush()
        self._unsaved.pop(game_id, None)


def _is_repeat(result: Result, ledger: Ledger) -> bool:
    if earlier := ledger.find(result.identity):
        return earlier.repeat
    return any(other.deal == result.deal for other in ledger.recent)
