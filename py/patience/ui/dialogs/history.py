"""History: every game by date, and a page for each."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from typing import TypeVar

from patience.dealer import Dealer
from patience.errors import PatienceError
from patience.games import SiteGame
from patience.narration.levels import full_name
from patience.record.attempts import STATES, State
from patience.record.history import FINISHED, fetch, games_played, history
from patience.record.saves import Listed
from patience.ui.dialogs.charts import NONE, time_or_none
from patience.ui.dialogs.controls import button, field, figures
from patience.ui.dialogs.sheet import Sheet
from patience.ui.dialogs.statistics import show_counting
from patience.ui.dialogs.thumbnail import thumbnail
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, h
from patience.words import Day, Value, Words, joined, say, say_as, say_counted, verbatim

_T = TypeVar("_T")

_PAGES = {"unfinished": 10, "finished": 20}  # games at a time
_STATES: dict[State, Words] = {
    "won": say_as("one game", "Won"),
    "lost": say_as("one game", "Lost"),
    "unfinished": say_as("one game", "Unfinished"),
}


class HistoryDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._player = dealer.player
        self._sheet = sheet
        self._game: SiteGame | None = None
        self._state = ""
        self._lists: dict[str, list[Listed]] = {}
        self._has_more: dict[str, bool] = {}
        self._asked = 0  # counts requests, so that a slow answer cannot replace a later one
        self._open: Listed
        self._way_back = ""
        actions.add("history", self._begin)
        actions.add("history-again", lambda: self._show(f"game-{self._open.key}"))
        actions.add_with_value("history-game", self._choose_game)
        actions.add_with_value("history-state", self._choose_state)
        actions.add_with_value("history-more", lambda name: sheet.work(self._extend(name)))
        actions.add_with_value("past-game", lambda key: sheet.work(self._open_game(key)))
        actions.add("past-review", lambda: self._leave(dealer.review_past, self._open))
        actions.add("past-watch", lambda: self._leave(dealer.watch_past, self._open))
        actions.add("past-again", lambda: self._leave(dealer.deal_again, self._open.origin))
        actions.add("past-carry-on", lambda: self._leave(dealer.open_save, self._open.key))

    def _begin(self) -> None:
        self._game, self._state = None, ""
        self._sheet.work(self._load())

    def _choose_game(self, game_id: str) -> None:
        self._game = next((it for it in games_played(self._player) if it.id == game_id), None)
        self._sheet.work(self._load("history-game"))

    def _choose_state(self, state: str) -> None:
        self._state = state
        self._sheet.work(self._load("history-state"))

    async def _load(self, focus: str = "") -> None:
        self._asked = asked = self._asked + 1
        if not self._player.records.is_counted:
            show_counting(self._sheet, say("History"))
        kind = self._sheet.kind
        if not self._player.records.is_counted:
            await self._player.sync()
        pages = {name: await self._page(name, None) for name in _PAGES}
        if (asked, kind) == (self._asked, self._sheet.kind):
            self._lists = pages
            self._show(focus)

    async def _extend(self, name: str) -> None:
        self._asked = asked = self._asked + 1
        more = await self._page(name, self._lists[name][-1])
        if (asked, "history") == (self._asked, self._sheet.kind):
            self._lists[name] += more
            self._show(f"game-{more[0].key}" if more else "")

    async def _page(self, name: str, after: Listed | None) -> list[Listed]:
        states = [it for it in STATES if (it in FINISHED) == (name == "finished")]
        wanted = [state for state in states if self._state in ("", state)]
        size = _PAGES[name]
        found = await history(self._player, self._game, wanted, after, size + 1) if wanted else []
        orders = list(dict.fromkeys(game.order for game in found))
        self._has_more[name] = len(orders) > size
        return [game for game in found if game.order in orders[:size]]

    def _show(self, focus: str = "") -> None:
        games = {game.id: full_name(game) for game in games_played(self._player)}
        rows = list(self._sections())
        none = say("No game matches.") if games else say("Every game that you play is kept here.")
        filters = h(
            "div.filters",
            field(
                say_as("field", "Game"),
                _select(
                    "history-game", {"": say("All games")} | games, self._game and self._game.id
                ),
            ),
            field(
                say_as("field", "Result"),
                _select("history-state", {"": say("All results")} | _STATES, self._state),
            ),
        )
        self._sheet.show(
            "history",
            say("History"),
            filters if games else None,
            *(rows or [h("p.note", none)]),
            focus=focus,
            again=self._show,
        )
        if damage := self._player.damage():
            self._sheet.report(damage)

    def _sections(self) -> Iterator[Element]:
        day_at = self._player.time.day_at
        for name, games in self._lists.items():
            if name == "unfinished":
                groups = [(say("Unfinished games"), games)] if games else []
            else:
                days = groupby(games, lambda game: day_at(game.at))
                groups = [(verbatim(Day(day)), list(group)) for day, group in days]
            for heading, group in groups:
                yield h("h3", heading)
                yield h("div.rows", *map(self._row, group))
            if self._has_more[name]:
                yield button(say("Show more"), "history-more", name)

    def _row(self, game: Listed) -> Element:
        moves = (
            None if game.moves is None else say_counted("{count} move", "{count} moves", game.moves)
        )
        time = None if game.ms is None else verbatim(time_or_none(game.ms))
        is_unfinished = game.state == "unfinished"
        day = self._day_of(game) if is_unfinished else None
        return h(
            "button.row.past",
            _picture(game, is_at_start=not is_unfinished),
            h(
                "span",
                full_name(game.origin.game),
                h("small", joined(game.origin.label, day, between=" · ")),
                h(
                    "small",
                    h(f"b.{game.state}", _outcome(game)),
                    " · ",
                    joined(time, moves, between=" · "),
                ),
                h("small", _note(game)) if _note(game) else None,
            ),
            type="button",
            id=f"game-{game.key}",
            data_attempt=game.key,
            data_action="past-game",
            data_value=game.key,
        )

    def _day_of(self, game: Listed) -> Words | None:
        """None for a daily played on its own day, as its name has the date."""
        day = self._player.time.day_at(game.at)
        return None if day == game.origin.daily else verbatim(Day(day))

    async def _open_game(self, key: str) -> None:
        kind = self._sheet.kind
        game = await fetch(self._player, key)
        if not game:
            raise PatienceError(self._player.damage() or say("That game is no longer stored."))
        if kind == self._sheet.kind:
            self._open, self._way_back = game, kind
            self._show_game(game)

    def _show_game(self, game: Listed) -> None:
        origin = game.origin
        if self._way_back == "history":
            back = say("History"), "history-again", ""
        else:
            back = say("Statistics"), "stats-game", origin.game.id
        values: dict[Words, Value] = {
            say("Time"): time_or_none(game.ms),
            say("Your moves"): NONE if game.moves is None else game.moves,
        }
        day = self._day_of(game)
        self._sheet.show(
            "past",
            full_name(origin.game),
            button(*back, picture="chevron-left", kind="link.back-link"),
            h(
                "div.past",
                _picture(game, is_at_start=game.state == "won"),
                h(
                    "span",
                    h("b", _outcome(game)),
                    h("small", joined(origin.label, day, between=" · ")),
                ),
            ),
            figures(values),
            h("p.note", _note(game)) if _note(game) else None,
            None if self._dealer.permissions.is_locked else h("div.buttons", *self._buttons(game)),
            again=lambda: self._show_game(game),
        )

    def _buttons(self, game: Listed) -> Iterator[Element]:
        has_moves, is_unfinished = bool(game.code and game.moves), game.state == "unfinished"
        if game.code and game.state != "won":
            kind = "button.primary" if is_unfinished else "button"
            yield button(say("Pick up this game"), "past-carry-on", picture="hand", kind=kind)
        if has_moves and not is_unfinished and self._dealer.permissions.allows_help:
            yield button(say_as("button", "Review"), "past-review", picture="review")
        if has_moves:
            yield button(say("Watch my moves"), "past-watch", picture="play")
        if (game.origin.deal or game.origin.layout) and not is_unfinished:
            yield button(say("Play this deal again"), "past-again", picture="restart")

    def _leave(self, command: Callable[[_T], None], argument: _T) -> None:
        self._sheet.close()
        command(argument)


def _select(name: str, labels: Mapping[str, Words], chosen: object) -> Element:
    options = (h("option", label, value=it, selected=it == chosen) for it, label in labels.items())
    return h("select", *options, id=name, data_change=name)


def _outcome(game: Listed) -> Words:
    if game.state == "won" and game.aided:
        outcome, helped = say_as("one game", "Won with help"), None
    else:
        outcome, helped = _STATES[game.state], say("With help") if game.aided else None
    return joined(outcome, say_as("deal", "Practice") if game.practice else helped, between=" · ")


def _note(game: Listed) -> Words | None:
    if game.is_one_of_two:
        return say("It went another way in another tab or on another device.")
    return None if game.code else say("Its moves are not stored here.")


def _picture(game: Listed, *, is_at_start: bool) -> Element | None:
    """None for an old result of a layout, whose cards were not kept."""
    origin = game.origin
    with suppress(PatienceError):
        if origin.deal or origin.layout:
            moves = origin.opening if is_at_start else game.played()
            return thumbnail(origin.game, origin.game.replay(origin.start(), moves)[-1])
    return None
