"""What help costs. Nothing else records help, or makes a game practice."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from patience.errors import PatienceError
from patience.games import GAMES, SiteGame
from patience.help.part import Buttons, Part
from patience.play.attempt import Attempt
from patience.play.daily import latest_day
from patience.play.origin import Origin, daily
from patience.record.helped import Kind, resembles, written
from patience.record.saves import Listed
from patience.rules.cards import UNKNOWN
from patience.rules.position import Position
from patience.table.messages import DISMISS, Choice, Message
from patience.table.table import Table
from patience.words import Words, joined, say, say_as

_DAILIES_LOOKED_BACK = 366  # days, for a link that opens a daily's cards as practice


class Stake(NamedTuple):
    """The games that help would make practice, and the question that names them."""

    games: frozenset[Origin]
    words: Words


class HelpCost(Part):
    """Help is recorded against the cards that it showed, so no game with them is won unaided.

    A game becomes practice only if the player has agreed to a `Stake` that names it.
    """

    def __init__(self, table: Table) -> None:
        self._table = table
        self._player = table.player
        self._agreed: set[Origin] = set()
        self._waiting: tuple[int, Stake, Callable[[], None]] | None = None
        self._lines: dict[str, tuple[str, frozenset[int]]] = {}

    def buttons(self) -> Buttons:
        return {"accept-help": self._accept}

    def stake(self) -> Stake | None:
        """What help with the game on the table would cost."""
        return self._stake_in(self._games_on_the_table())

    def stake_in_advice(self, game: SiteGame, seen: Position) -> Stake | None:
        """What advice on a position that is not on the table would cost."""
        return self._stake_in(self._games_showing(game, [seen]))

    def agree(self, stake: Stake | None) -> None:
        """It takes effect when the help is given."""
        self._agreed = set(stake.games if stake else ())

    def ask(self, give_help: Callable[[], None]) -> None:
        """Gives the help at once if it makes no game practice, or else asks first."""
        if stake := self.stake():
            self._waiting = self._table.turn, stake, give_help
            go_on = Choice(say_as("button", "Go ahead"), "accept-help")
            self._table.say(Message(stake.words, (go_on, DISMISS)))
        else:
            give_help()

    def offer(self, give_help: Callable[[], None]) -> None:
        """As `ask`, for a review or a solution, unless the embed allows no help."""
        if self._table.permissions.allows_help:
            self.ask(give_help)

    def count_hint(self) -> None:
        self._table.attempt.hints += 1
        self._count("hint")

    def count_coaching(self) -> None:
        """For the coach, a review or a solution. They are no help to a win that came first."""
        self._table.attempt.was_coached |= not self._table.attempt.is_won
        self._count("coach")

    def count_advice(self, game: SiteGame, seen: Position) -> None:
        self._record("coach", game, seen, self._games_showing(game, [seen]))

    def carry_over(self, attempt: Attempt) -> None:
        """For a game that goes on from a review or a solution."""
        attempt.was_coached = True

    def _accept(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting and waiting[0] == self._table.turn:
            self._table.say(None)
            self.agree(waiting[1])
            waiting[2]()

    def _count(self, kind: Kind) -> None:
        attempt = self._table.attempt
        is_pasted = not (attempt.origin.deal or attempt.origin.exercise)
        layout = attempt.positions[0] if is_pasted else None
        self._record(kind, attempt.game, layout, [attempt.origin, *self._games_on_the_table()])

    def _record(
        self, kind: Kind, game: SiteGame, layout: Position | None, games: Sequence[Origin]
    ) -> None:
        player, table = self._player, self._table
        # Dated no earlier than a win on the table, even if another device's clock was ahead.
        win = player.saves.record_of(table.attempt).get("win", {}) if table.is_open else {}
        at = max(player.time.stamp(), win.get("at", 0))
        if layout and (fact := player.helped.of_layout(game, layout, kind, at)):
            player.add(*fact)
        for deal in {origin.deal for origin in games if origin.deal}:
            agreed = [origin for origin in games if origin.deal == deal and origin in self._agreed]
            player.add(*player.helped.of_deal(game, deal, kind, at, agreed))
        if table.is_open:
            player.saves.take_in_help(table.attempt)
            table.save()

    def _stake_in(self, games: Iterable[Origin]) -> Stake | None:
        table, is_practice = self._table, self._player.helped.is_practice
        own = table.attempt.origin if table.is_open else None
        at_stake = [it for it in games if it.game.help_makes_practice and not is_practice(it)]
        if table.is_open and table.attempt.was_made_practice:
            at_stake = [origin for origin in at_stake if origin != own]
        sentences = (
            say(
                "With help, this game ({game}, {deal}) is just for practice: it will not count "
                "for streaks or best times.",
                game=origin.game,
                deal=origin.label,
            )
            if origin == own
            else say(
                "These are the cards of another game of yours: {game}, {deal}. "
                "Help here makes that game practice.",
                game=origin.game,
                deal=origin.label,
            )
            for origin in at_stake
        )
        return Stake(frozenset(at_stake), joined(*sentences)) if at_stake else None

    def _games_on_the_table(self) -> list[Origin]:
        attempt = self._table.attempt
        game, origin = attempt.game, attempt.origin
        if not origin.deal:
            return self._games_showing(game, [attempt.positions[0], attempt.position])
        if not any(level.help_makes_practice for level in _levels(game)):
            return []
        days_back = _DAILIES_LOOKED_BACK if origin.is_practice and game.help_makes_practice else 1
        return [it for it in self._games_to_win(game, days_back) if it.deal == origin.deal]

    def _games_showing(self, game: SiteGame, positions: Sequence[Position]) -> list[Origin]:
        """Those whose deal the positions come from, or that have passed through one of them."""
        signs, cards = set(map(_sign, positions)), written(positions[0])
        return [
            origin
            for origin, saves in self._games_to_win(game).items()
            if resembles(cards, written(origin.start()))
            or any(signs & self._signs_along(listed) for listed in saves)
        ]

    def _games_to_win(self, game: SiteGame, days_back: int = 1) -> dict[Origin, list[Listed]]:
        """The player's own in that family, begun, opened or set as a daily, with their saves."""
        player, table, levels = self._player, self._table, _levels(game)
        recent = player.recent(levels)
        others = [*(it.origin for it in recent), *player.last.opened()]
        for level in levels:
            others += self._dailies(level, days_back if level is game else 1)
        won = {listed.origin for listed in recent if listed.state == "won"}
        days_won = {level: player.days_won(level) for level in levels}
        origins = [
            origin
            for origin in others
            if origin.game in levels
            and origin not in won
            and not (origin.daily and origin.daily in days_won[origin.game])
        ]
        if table.is_open and table.attempt.game in levels and not player.has_won(table.attempt):
            origins.insert(0, table.attempt.origin)
        games: dict[Origin, list[Listed]] = {it: [] for it in origins if not it.is_practice}
        for listed in recent:
            games.get(listed.origin, []).append(listed)
        return games

    def _dailies(self, game: SiteGame, days_back: int) -> list[Origin]:
        """Today's, or with `days_back` over 1 also those that only an address would open."""
        player = self._player
        today = player.time.today()
        last = latest_day(today, player.time.stamp()) if days_back > 1 else today
        with suppress(PatienceError):  # this site has no list for it
            return [daily(game, player.deals, last - timedelta(back)) for back in range(days_back)]
        return []

    def _signs_along(self, listed: Listed) -> frozenset[int]:
        """A game is replayed only when its moves have changed since it was last asked about."""
        if listed.key not in self._lines or self._lines[listed.key][0] != listed.code:
            attempt = self._player.saves.pick_up(listed.key)
            line = attempt.positions if attempt else []
            signs = frozenset([*map(_likeness, line), *map(_view, line)])
            self._lines[listed.key] = listed.code, signs
        return self._lines[listed.key][1]


def _levels(game: SiteGame) -> list[SiteGame]:
    return list({game: 0} | {other: 0 for other in GAMES.values() if other.family == game.family})


def _sign(position: Position) -> int:
    return _view(position) if UNKNOWN in position.cards_in_play() else _likeness(position)


def _view(position: Position) -> int:
    """The same for positions whose cards on show are the same, draws and pile order aside."""
    pairs = zip(position.columns, position.hidden, strict=True)
    columns = sorted((down, cards[down:]) for cards, down in pairs)
    cells = sorted(filter(None, position.cells))
    return hash((*columns, *cells, position.cards_home, len(position.stock + position.waste)))


def _likeness(position: Position) -> int:
    """The same for positions that give each other away: draws, passes and pile order aside."""
    plain = position._replace(
        columns=tuple(sorted(position.columns)),
        hidden=(),
        cells=tuple(sorted(card for card in position.cells if card)),
        stock=position.waste + position.stock,
        waste=(),
        pass_number=1,
    )
    return hash(plain)
