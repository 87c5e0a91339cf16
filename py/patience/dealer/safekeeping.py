"""Asking the browser to keep the record, and offering a copy where it may not."""

from __future__ import annotations

from contextlib import suppress

from patience.record.player import Player
from patience.record.store import Record, StorageError, field
from patience.table.messages import DISMISS, Choice, Message
from patience.words import Words, say

_COPY = Choice(say("Save a copy"), "export")
_INSTALL = Choice(say("Add to Home Screen"), "home-screen")
_KEY = "safekeeping"
_GAMES_WORTH_KEEPING, _GAMES_BETWEEN_OFFERS = 3, 25


class Safekeeping:
    """What it remembers is about this browser, so it is never exported."""

    def __init__(self, player: Player) -> None:
        self._player = player
        self._unsaved: Record = {}
        self.offer: Message | None = None

    def should_ask_browser(self) -> bool:
        """True once, when there is first a win to keep."""
        if self._remembered().get("asked") or not self._counts()[1]:
            return False
        self._remember(asked=1)
        return True

    def note_risk(self, risk: Words, *, can_install: bool) -> None:
        """`risk` says how this browser may erase the record."""
        choices = (_COPY, _INSTALL, DISMISS) if can_install else (_COPY, DISMISS)
        self.offer = Message(risk, choices) if self._is_copy_due() else None

    def _is_copy_due(self) -> bool:
        """Is there a win or a few games, and have many more come since a copy was last offered?"""
        (played, won), offered_at = self._counts(), self._remembered().get("offered_at")
        if offered_at is None:
            return won > 0 or played >= _GAMES_WORTH_KEEPING
        return bool(played >= offered_at + _GAMES_BETWEEN_OFFERS)

    def note_answered(self) -> None:
        """A copy was made, or declined."""
        self.offer = None
        self._remember(offered_at=self._counts()[0])

    def _counts(self) -> tuple[int, int]:
        figures = self._player.overview().values()
        return sum(it.played for it in figures), sum(it.won for it in figures)

    def _remembered(self) -> Record:
        return (self._player.store.read(_KEY, _decode) or {}) | self._unsaved

    def _remember(self, **news: int) -> None:
        self._unsaved |= news
        with suppress(StorageError):
            self._player.store.read_to_replace(_KEY, _decode)
            self._player.store.write(_KEY, self._remembered())


def _decode(_key: str, record: Record) -> Record:
    return {name: field(record, name, int) for name in record}
