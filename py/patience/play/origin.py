"""Where a game comes from, and the address parameters that name it."""

from __future__ import annotations

import zlib
from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from patience.errors import PatienceError, UnseenCardsError
from patience.games import SiteGame
from patience.play.daily import daily_deal, parse_day
from patience.play.deal_list import DealList
from patience.rules.cards import UNKNOWN
from patience.rules.layout.text import ALL_FACE_UP, format_layout, parse_layout
from patience.rules.notation import Move, format_moves, parse_moves
from patience.rules.position import Position
from patience.rules.shuffle import Deal
from patience.words import Day, Words, say


class Origin(NamedTuple):
    """A numbered deal or a pasted layout, and any moves that came with it."""

    game: SiteGame
    deal: Deal | None = None
    layout: str = ""
    daily: date | None = None
    opening: tuple[Move, ...] = ()
    is_practice: bool = False
    exercise: tuple[str, str] | None = None  # as an address names it; such a game is never stored

    def start(self) -> Position:
        if self.deal is None:
            # It is our own text, which marks every face-down card.
            return parse_layout(self.game, f"{self.layout}\n{ALL_FACE_UP}")
        return self.game.deal(self.deal)

    def continued(self, moves: tuple[Move, ...]) -> Origin:
        """The practice game that opens after `moves`."""
        return Origin(self.game, self.deal, self.layout, opening=moves, is_practice=True)

    def for_others(self) -> Origin:
        """A drill is known only to its own player, so anyone else is given its cards."""
        is_drill = self.exercise and self.exercise[0] == "drill"
        return self._replace(exercise=None) if is_drill else self

    @property
    def key(self) -> str:
        """Names this origin's save, so that opening one game never replaces another."""
        if self.exercise:
            return f"{self.game.id}/{'-'.join(self.exercise)}"
        if self.is_practice:
            text = f"{self.deal}|{self.layout}|{format_moves(self.opening)}"
            return f"{self.game.id}/practice-{fingerprint(text)}"
        return f"{self.game.id}/" + (f"daily-{self.daily}" if self.daily else f"deal-{self.deal}")

    @property
    def label(self) -> Words:
        match self.exercise:
            case ("puzzle", number):
                return say("Puzzle {number}", number=number)
            case ("drill", _):
                return say("Your mistake")
            case (_, _):
                return say("Lesson")
        if self.daily:
            return say("Daily, {day}", day=Day(self.daily))
        return say("Deal {deal}", deal=str(self.deal)) if self.deal else say("Your own cards")

    def parameters(self) -> dict[str, str]:
        parameters = game_parameters(self.game)
        if self.exercise:
            return parameters | dict([self.exercise])
        if self.daily:
            parameters["daily"] = str(self.daily)
        elif self.deal:
            parameters["deal"] = str(self.deal)
        else:
            parameters["layout"] = self.layout
        if self.opening:
            parameters["moves"] = format_moves(self.opening)
        elif self.is_practice and self.deal:
            parameters["practice"] = "1"
        return parameters


def game_parameters(game: SiteGame) -> dict[str, str]:
    return {"game": game.id} | ({"name": game.own_name} if game.own_name else {})


def fingerprint(text: str) -> str:
    data = text.encode(errors="replace")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"


def pasted(game: SiteGame, text: str) -> Origin:
    position = parse_layout(game, text)
    if UNKNOWN in position.cards_in_play():
        raise UnseenCardsError(
            say("A layout with unseen cards (??) cannot be played, only advised on.")
        )
    return Origin(game, layout=format_layout(game, position), is_practice=True)


def daily(game: SiteGame, deals: DealList, day: date) -> Origin:
    return Origin(game, daily_deal(game, deals, day), daily=day)


def from_parameters(
    game: SiteGame,
    parameters: Mapping[str, str],
    deals: DealList,
    today: date,
    latest: date | None = None,
) -> Origin | None:
    """The origin that an address names, or None if it leaves the choice of deal open."""
    named = [name for name in ("deal", "daily", "layout") if name in parameters]
    moves = tuple(parse_moves(parameters.get("moves", "")))
    if len(named) > 1:
        raise PatienceError(
            say(
                "The address has both {one} and {other}: use one of them.",
                one=named[0],
                other=named[1],
            )
        )
    if not named:
        if moves:
            raise PatienceError(say("The address has moves, but no deal to play them on."))
        return None
    if "layout" in named:
        origin = pasted(game, parameters["layout"])
    elif "daily" in named:
        origin = daily(game, deals, parse_day(parameters["daily"], today, latest))
    else:
        origin = Origin(game, game.deal_named(parameters["deal"]))
    is_practice = moves or is_switched_on(parameters.get("practice"))
    return origin.continued(moves) if is_practice else origin


def is_switched_on(value: str | None) -> bool:
    """Of a parameter, which may be missing, bare or given a value."""
    return value is not None and value.lower() not in ("0", "off", "false", "no")
