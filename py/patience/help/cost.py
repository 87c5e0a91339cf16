"""What help costs, and which games it counts for. Nothing else makes a game aided or practice."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from contextlib import suppress

from patience.errors import PatienceError
from patience.games import GAMES, Position, SiteGame
from patience.help.part import Buttons, Part
from patience.play.attempt import Attempt
from patience.play.origin import Origin, daily
from patience.storage.lines import gives_away
from patience.storage.saves import SAVES
from patience.table.messages import DISMISS, Choice, Message
from patience.table.table import Table
from patience.words import Words, say, say_as

_UNTOUCHED_KEPT = 10


class HelpCost(Part):
    """Help counts for the game on the table, and for any other that it would help to win."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._player = table.player
        # A game has no save before its first move, but its cards may already have been copied.
        self._untouched: deque[Origin] = deque(maxlen=_UNTOUCHED_KEPT)
        self._waiting: tuple[int, Callable[[], None]] | None = None

    def buttons(self) -> Buttons:
        return {"accept-help": self._accept}

    def follow(self) -> None:
        attempt = self._table.attempt
        if not (attempt.is_started or attempt.is_practice or attempt.origin in self._untouched):
            self._untouched.append(attempt.origin)

    def warning(self) -> Words | None:
        """What the coach, a review or a solution would cost, if it would make a game practice."""
        attempt = self._table.attempt
        if not (attempt.is_won or attempt.is_practice or attempt.game.offers_hint):
            return say("Help makes this game practice, outside your streaks and records.")
        return _warning_about(self._other_games())

    def warning_for(self, game: SiteGame, seen: Position) -> Words | None:
        """What advice on a position that is not on the table would cost."""
        return _warning_about(self._games_showing(game, seen))

    def after_warning(self, give_help: Callable[[], None]) -> None:
        """Gives the help at once if it makes no game practice, or else asks first."""
        if warning := self.warning():
            self._waiting = self._table.turn, give_help
            go_on = Choice(say_as("button", "Go ahead"), "accept-help")
            self._table.say(Message(warning, (go_on, DISMISS)))
        else:
            give_help()

    def offer(self, give_help: Callable[[], None], *, is_warned: bool = False) -> None:
        """Gives a review or a solution, after any warning, unless the embed allows no help."""
        if not self._table.permissions.allows_help:
            return
        if is_warned or self._table.replay:
            give_help()
        else:
            self.after_warning(give_help)

    def _accept(self) -> None:
        waiting, self._waiting = self._waiting, None
        if waiting and waiting[0] == self._table.turn:
            self._table.say(None)
            waiting[1]()

    def count_hint(self) -> None:
        self._table.attempt.hints += 1
        self._count()

    def count_coaching(self) -> None:
        """For the coach, a review or a solution. They are no help to a game that is won."""
        if not self._table.attempt.is_won:
            self._table.attempt.was_coached = True
        self._count()

    def count_advice(self, game: SiteGame, seen: Position) -> None:
        games, attempt = self._games_showing(game, seen), self._table.attempt
        if games.pop(SAVES + attempt.key, None):
            attempt.was_coached = True
            self._table.save()
        self._mark(games)

    def carry_over(self, attempt: Attempt) -> None:
        """For a game that goes on from a review or a solution."""
        attempt.was_coached = True

    def _count(self) -> None:
        self._table.save()
        self._mark(self._other_games())

    def _mark(self, games: dict[str, Origin]) -> None:
        player = self._player
        for key, origin in games.items():
            if player.saves.load(key):
                player.mark_coached([key])
            else:
                untouched = player.attempt_at(origin)
                untouched.was_coached = True
                player.save(untouched)

    def _other_games(self) -> dict[str, Origin]:
        """By save key: the games that count, not yet coached, which have the cards on the table."""
        player, attempt = self._player, self._table.attempt
        positions, deal = attempt.positions[: attempt.cursor + 1], attempt.origin.deal
        saves = player.games_through(attempt.game, positions, deal)
        found = {key: save.origin for key, save in saves.items()}
        for origin in (*self._untouched, *self._dailies(attempt.game.family)):
            key = SAVES + origin.key
            is_same_deal = origin.game.family == attempt.game.family and (
                origin.deal == deal if deal else _cards(origin) == _cards(attempt.origin)
            )
            if is_same_deal and not player.saves.load(key):
                found[key] = origin
        found.pop(SAVES + attempt.key, None)
        return {key: origin for key, origin in found.items() if self._is_unhelped(key, origin)}

    def _games_showing(self, game: SiteGame, seen: Position) -> dict[str, Origin]:
        """As `_other_games`, for those that have shown these cards. It may be the table's."""
        player = self._player
        found = {key: save.origin for key, save in player.games_through(game, [seen]).items()}
        for origin in (*self._untouched, *self._dailies(game.family)):
            key = SAVES + origin.key
            is_same = origin.game.family == game.family and gives_away(seen, origin.start())
            if is_same and not player.saves.load(key):
                found[key] = origin
        return {key: origin for key, origin in found.items() if self._is_unhelped(key, origin)}

    def _is_unhelped(self, key: str, origin: Origin) -> bool:
        saved = None if origin.is_practice else self._player.saves.load(key)
        return not (origin.is_practice or (saved and saved.was_coached))

    def _dailies(self, family: str) -> list[Origin]:
        player = self._player
        today, dailies = player.time.today(), []
        for game in GAMES.values():
            if game.family == family and today not in player.days_won(game):
                with suppress(PatienceError):  # this site has no list for it
                    dailies.append(daily(game, player.deals, today))
        return dailies


def _warning_about(games: dict[str, Origin]) -> Words | None:
    for origin in games.values():
        if not origin.game.offers_hint:
            return say(
                "These are the cards of another game of yours: {game}, {deal}. "
                "Help here makes that game practice.",
                game=origin.game,
                deal=origin.label,
            )
    return None


def _cards(origin: Origin) -> object:
    """What a draw or a recycle leaves the same."""
    start = origin.start()
    return start.columns, start.waste + start.stock
