"""Your mistakes: positions from the player's own games, which come back until they are learned."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from typing import Any, NamedTuple

from patience.engines.work import Line
from patience.errors import PatienceError
from patience.games import SiteGame
from patience.help.claims import Instruction, telling
from patience.help.cost import HelpCost, Stake
from patience.help.lessons.answers import steps_along
from patience.help.lessons.remarks import Point, Remark
from patience.help.part import Buttons, Part
from patience.help.principles import Breach, broken
from patience.help.progress.study import at_first_sight, options_at
from patience.play.origin import Origin, fingerprint
from patience.record.player import Player
from patience.record.saves import game_of, origin_fields
from patience.rules.notation import Move, format_moves, parse_move, parse_moves
from patience.table.messages import Choice, Message
from patience.table.table import Table
from patience.words import Words, say, say_as, say_counted

DRILL = "drill"  # also the parameter of its address
_NOTES = "drills"
_INTERVALS = (1, 3, 7)  # days until it returns, after each right answer in a row
_MOST = 60  # that are being learned at once

_AGAIN = Choice(say_as("button", "Try again"), "drill-again")
_SHOW = Choice(say_as("button", "Show me"), "hint")
_NEXT = Choice(say_as("button", "Next"), "drill-next")
_GO_AHEAD = Choice(say_as("button", "Go ahead"), "drill-agree")
_PROGRESS = Choice(say("Progress"), "progress")


class Drill(NamedTuple):
    game: SiteGame
    layout: str
    made: Move  # the mistake
    better: Line  # each a right answer
    principle: str
    due: date
    streak: int = 0  # right answers in a row, each at the first try

    @property
    def name(self) -> str:
        return fingerprint(f"{self.game.id}|{self.layout}")

    @property
    def is_learned(self) -> bool:
        return self.streak > len(_INTERVALS)

    def origin(self) -> Origin:
        return Origin(self.game, layout=self.layout, is_practice=True, exercise=(DRILL, self.name))

    def answered(self, is_right: bool, today: date) -> Drill:
        """A right answer counts only once it is due, so that it must be remembered."""
        if not is_right:
            return self._replace(streak=0, due=today + timedelta(_INTERVALS[0]))
        if self.due > today:
            return self
        days = _INTERVALS[min(self.streak, len(_INTERVALS) - 1)]
        return self._replace(streak=self.streak + 1, due=today + timedelta(days))


def drills_of(player: Player, game: SiteGame | None = None) -> list[Drill]:
    """Those not yet learned, the longest due first."""
    drills = (it for it in _stored(player) if not it.is_learned and game in (None, it.game))
    return sorted(drills, key=lambda drill: (drill.due, drill.name))


def due_drills(player: Player, game: SiteGame | None = None) -> list[Drill]:
    return [drill for drill in drills_of(player, game) if drill.due <= player.time.today()]


def find_drill(player: Player, name: str) -> Drill:
    """Raises PatienceError if it is missing, or its moves cannot be played."""
    if drill := next((drill for drill in _stored(player) if drill.name == name), None):
        for move in (drill.made, *drill.better):
            drill.game.apply(drill.origin().start(), move)
        return drill
    raise PatienceError(say("That mistake is not kept on this device."))


def add_drill(player: Player, drill: Drill) -> None:
    """Room is made by forgetting those that are learned, and then those that are best known."""
    stored = sorted(_stored(player), key=lambda it: (-it.streak, it.due))
    if drill.name not in {it.name for it in stored}:
        for old in stored[: max(0, len(stored) + 1 - _MOST)]:
            player.note(_NOTES, old.name, None)
        _keep(player, drill)


def _keep(player: Player, drill: Drill) -> None:
    fields = {"made": str(drill.made), "better": format_moves(drill.better)}
    schedule = {"principle": drill.principle, "due": str(drill.due), "streak": drill.streak}
    player.note(
        _NOTES,
        drill.name,
        origin_fields(Origin(drill.game, layout=drill.layout)) | fields | schedule,
    )


def _stored(player: Player) -> Iterator[Drill]:
    """An imported note may hold anything, and one that is no drill is passed over."""
    for note in player.notes(_NOTES).values():
        with suppress(PatienceError, ValueError, TypeError, KeyError, AttributeError):
            if (game := game_of(note)) and (drill := _drill(game, note)).better:
                yield drill


def _drill(game: SiteGame, note: dict[str, Any]) -> Drill:
    made, better = parse_move(note["made"]), tuple(parse_moves(note["better"]))
    due, streak = date.fromisoformat(note["due"]), max(0, int(note["streak"]))
    return Drill(game, str(note["layout"]), made, better, str(note["principle"]), due, streak)


class Drilling(Part):
    """A drill on the table. Only its first try, with no help, counts as right."""

    def __init__(self, table: Table, cost: HelpCost) -> None:
        self._table = table
        self._cost = cost
        self._drill: Drill
        self._is_on_show = False
        self._attempt = ""
        self._stake: Stake | None = None  # what it would cost the game that it came from
        self._is_tried = False
        self._was_shown = False
        self._shown_at = -1  # the turn at which the player asked for the answer

    def buttons(self) -> Buttons:
        if not self._is_on_show:
            return {}
        return {
            "hint": self._show,
            "drill-agree": self._agree,
            "drill-again": lambda: self._table.go_back(0),
            "drill-next": self._go_on,
        }

    def follow(self) -> None:
        table, attempt = self._table, self._table.attempt
        kind, name = attempt.origin.exercise or ("", "")
        self._is_on_show = kind == DRILL and not table.replay
        if not self._is_on_show:
            return
        if attempt.name != self._attempt:
            self._drill = find_drill(table.player, name)
            self._attempt, self._is_tried, self._stake = attempt.name, False, self._cost.stake()
            self._was_shown = False
        table.has_verdict = bool(self._stake or attempt.cursor)
        if attempt.cursor:
            self._count_try(self._is_right)

    def message(self) -> Message | None:
        if not self._is_on_show:
            return None
        table, drill = self._table, self._drill
        if self._stake:
            return Message(self._stake.words, (_GO_AHEAD, self._way_on()))
        if table.attempt.cursor:
            return self._praise(drill) if self._is_right else self._fault(drill)
        if self._shown_at == table.turn:
            move = drill.better[0]
            return telling(Instruction(drill.game, table.position, move), tone="hint", pointed=move)
        may_show = table.permissions.allows_help and not drill.game.offers_hint
        task = Remark(Point.ERRED, (drill.made, *drill.better))
        return telling(task, choices=(_SHOW,) if may_show else ())

    @property
    def _is_right(self) -> bool:
        return any(map(self._was_played, self._drill.better))

    def _was_played(self, move: Move) -> bool:
        attempt = self._table.attempt
        return bool(steps_along(attempt.game, attempt.positions[:2], (move,)))

    def _count_try(self, is_right: bool) -> None:
        player = self._table.player
        if not self._is_tried:
            self._is_tried = True
            self._cost.count_coaching()
            self._drill = self._drill.answered(is_right, player.time.today())
            _keep(player, self._drill)

    def _agree(self) -> None:
        self._cost.agree(self._stake)
        self._stake, self._table.has_verdict = None, False

    def _show(self) -> None:
        if self._table.permissions.allows_help and not self._stake:
            self._count_try(is_right=False)
            self._table.go_back(0)
            self._shown_at, self._was_shown = self._table.turn, True

    def _next(self) -> Drill | None:
        table = self._table
        others = (it for it in due_drills(table.player) if it.origin() != table.attempt.origin)
        return min(others, key=lambda it: it.game is not table.game, default=None)

    def _go_on(self) -> None:
        if drill := self._next():
            self._table.open_origin(drill.origin())

    def _way_on(self) -> Choice:
        return _NEXT if self._next() else _PROGRESS

    def _slip(self, drill: Drill, move: Move) -> Breach | None:
        seen = at_first_sight(drill.game, self._table.attempt.positions[0])
        return next(
            filter(None, (broken(drill.game, seen, move, [it]) for it in drill.better)), None
        )

    def _fault(self, drill: Drill) -> Message:
        start, move = self._table.attempt.positions[0], self._table.attempt.moves[0]
        verdict: Remark | Words = say("Look for another move.")
        if self._was_played(drill.made):
            verdict = Remark(Point.SAME, (drill.made, move))
        elif any(map(self._was_played, options_at(drill.game, start, drill.made))):
            verdict = Remark(Point.SOUNDER, (move, *drill.better))
        return telling(verdict, self._slip(drill, move), choices=(_AGAIN,), tone="bad")

    def _praise(self, drill: Drill) -> Message:
        days = (drill.due - self._table.player.time.today()).days
        if drill.is_learned:
            news = say("You have learned this one.")
        else:
            news = say_counted(
                "It comes back tomorrow.", "It comes back in {count} days.", max(1, days)
            )
        made = Instruction(drill.game, self._table.attempt.positions[0], drill.made, was_made=True)
        choices = () if self._table.permissions.is_locked else (self._way_on(),)
        praise = None if self._was_shown else say("Well done.")
        mistake = say("Here is the mistake from your game."), made, self._slip(drill, drill.made)
        return telling(praise, news, *mistake, choices=choices, tone="good")
