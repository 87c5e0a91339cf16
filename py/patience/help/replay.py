"""Stepping through moves that are shown in place of the game: a review's, or a solution's."""

from __future__ import annotations

from collections.abc import Sequence

from patience.engines.seen import as_seen, cards_left
from patience.engines.solver import DEFAULT_LIMIT, Closest
from patience.engines.work import Verdict
from patience.help.claims import Claim, Fact, Instruction, telling
from patience.help.cost import HelpCost
from patience.help.goals import goal_of
from patience.help.knowledge import LONGER_LIMIT
from patience.help.part import Buttons, Part
from patience.help.prover import Prover
from patience.help.questions import Question, Task
from patience.play.attempt import Attempt
from patience.play.clock import Clock
from patience.rules.notation import Move
from patience.rules.values.home import Winning
from patience.table.messages import Choice, Message
from patience.table.table import Table
from patience.words import Words, say, say_as, say_counted


class Replay(Part):
    def __init__(self, table: Table, cost: HelpCost) -> None:
        self._table = table
        self._cost = cost
        self._is_playing = False
        self.is_help = True  # False for the player's own moves, of which nothing is judged
        self.solution_from: int | None = None  # where the solver's moves begin; None in a review

    @property
    def is_playing(self) -> bool:
        replay = self._table.replay
        return self._is_playing and replay is not None and replay.can_redo

    def buttons(self) -> Buttons:
        return {
            "step-back": lambda: self.seek(self._table.shown.cursor - 1),
            "step": lambda: self.seek(self._table.shown.cursor + 1),
            "play-pause": lambda: self.set_playing(not self.is_playing),
            "play-on": self.play_on,
            "leave-replay": self._leave,
        }

    def begin(self, moves: Sequence[Move], cursor: int, solution_from: int | None) -> None:
        """Looking at a game that is not won gives it up, and is help."""
        table = self._table
        if not (table.replay and self.is_help):
            table.stop_clock()
            table.player.record_result(table.attempt)
            self._cost.count_coaching()
        self.is_help = True
        self._show(moves, cursor, solution_from)

    def show_own(self, moves: Sequence[Move]) -> None:
        self.is_help = False
        self._show(moves, 0, 0)
        self.set_playing(True)

    def _show(self, moves: Sequence[Move], cursor: int, solution_from: int | None) -> None:
        table = self._table
        replay = Attempt(table.attempt.origin, "", Clock(float), moves)
        replay.cursor = cursor
        self.solution_from, self._is_playing = solution_from, False
        table.show_replay(replay)

    def _leave(self) -> None:
        if self._table.replay:
            self._table.show_replay(None)

    def seek(self, index: int) -> None:
        self._is_playing = False
        if self._table.replay:
            self._table.seek(index)

    def set_playing(self, playing: bool) -> None:
        replay = self._table.replay
        if playing and replay and not replay.can_redo:
            self._table.seek(self.solution_from or 0)
        self._is_playing = playing

    def tick(self) -> None:
        if self.is_playing:
            self._table.seek(self._table.shown.cursor + 1)
        self._is_playing = self.is_playing

    def play_on(self) -> None:
        """Turns the position on show into a practice game."""
        table = self._table
        if not (table.replay and table.takes_input):
            return
        opening = table.replay.played
        attempt = table.attempt
        if table.permissions.is_locked and attempt.origin.opening and not attempt.origin.exercise:
            attempt.return_to_opening()  # the same game, so that Restart finds its position
            if opening[: attempt.floor] == attempt.played and opening[attempt.floor :]:
                attempt.play(*opening[attempt.floor :])
        else:
            attempt = table.player.attempt_at(table.replay.origin.continued(opening))
            if attempt.played != opening:
                attempt.return_to_opening()
        if self.is_help:
            self._cost.carry_over(attempt)
        table.open(attempt, is_dealt=False)
        table.player.remember(attempt)
        table.save()


class Solutions(Part):
    """Finds a solution and plays it to the player. Watching one is never a result."""

    def __init__(self, table: Table, prover: Prover, replay: Replay, cost: HelpCost) -> None:
        self._cost = cost
        self._table = table
        self._prover = prover
        self._replay = replay
        self._sought = (0, 0)  # the limit of the search for a solution, and the turn that wants it
        self._found: Attempt | None = None  # the last replay that the solver gave

    def buttons(self) -> Buttons:
        return {
            "watch": lambda: self._cost.offer(self._watch),
            "watch-from-here": self._watch_from_here,
            "watch-longer": lambda: self._watch_from_here(LONGER_LIMIT),
        }

    def _watch(self) -> None:
        """From the start of the deal, or from the position that a link or a layout gave."""
        attempt = self._table.attempt
        opening = () if attempt.is_won else attempt.origin.opening
        self._replay.begin(opening, len(opening), len(opening))
        self._watch_from_here()

    def _watch_in_place_of_own(self) -> None:
        shown = self._table.shown
        self._replay.begin(shown.played, shown.cursor, shown.cursor)
        self._watch_from_here()

    def _watch_from_here(self, limit: int = DEFAULT_LIMIT) -> None:
        """A won position has nothing left to solve, so there it is from the start."""
        table = self._table
        if table.replay and not self._replay.is_help:
            self._replay.set_playing(False)
            self._cost.offer(self._watch_in_place_of_own)
        elif table.replay:
            self._replay.seek(0 if table.replay.is_won else table.replay.cursor)
            self._sought = limit, table.turn

    def question(self) -> Question | None:
        if not self._limit:
            return None
        knowledge = self._prover.knowledge
        if closest := self._closest_question():
            return knowledge.unanswered(closest)
        return knowledge.short_line_question(self._table.position, self._limit)

    def update(self) -> None:
        table = self._table
        if self._limit and not self.question() and (line := self._line()):
            played = table.shown.played
            self._replay.begin((*played, *line), len(played), len(played))
            self._replay.set_playing(True)
            self._found = table.replay

    def message(self) -> Message | None:
        if not self._table.replay:
            return None
        replay, start = self._table.shown, self._replay.solution_from
        at, count = replay.cursor, len(replay.moves)
        if self._limit and not replay.is_won:
            return self._search_message()
        if start is None or at < start:
            return None
        if replay.is_won:
            text = say_counted(
                "Solved in {count} move. Watching does not count as a win.",
                "Solved in {count} moves. Watching does not count as a win.",
                count,
            )
            return Message(text)
        game, line = replay.game, replay.moves[at:]
        left = cards_left(game, replay.positions[-1]) if replay is self._found else 0
        if at == count:
            return Message(best_leaves(left), (), "bad") if left else None
        seen = as_seen(game, replay.positions[: at + 1])
        goal, earlier = goal_of(game, seen, line), None
        if at > start:
            before = as_seen(game, replay.positions[:at])
            earlier = goal_of(game, before, replay.moves[at - 1 :])
        new_goal = None if goal and earlier and goal.words == earlier.words else goal
        return telling(
            say("{number} of {all}.", number=at + 1, all=count),
            Instruction(game, seen, line[0]),
            best_leaves(left) if left else new_goal,
            tone="hint",
            pointed=line[0],
        )

    @property
    def _limit(self) -> int:
        limit, turn = self._sought
        return limit if turn == self._table.turn else 0

    def _closest_question(self) -> Question | None:
        """Where a table cannot be cleared, the play that leaves the fewest cards is shown."""
        game, position = self._table.game, self._table.position
        is_lost = self._prover.knowledge.verdict(position) is Verdict.UNWINNABLE
        if is_lost and game.winning is Winning.TABLE_CLEAR:
            return Question(Task.CLOSEST, game, position, (DEFAULT_LIMIT,))
        return None

    def _line(self) -> Sequence[Move]:
        if closest := self._closest_question():
            answer: Closest = self._prover.knowledge.answer(closest)
            return answer.moves
        return self._prover.line(self._table.position)

    def _search_message(self) -> Message:
        if self.question():
            return Message(say("Looking for a solution…"))
        if self._prover.knowledge.verdict(self._table.position) is Verdict.UNWINNABLE:
            return telling(Claim(Fact.NO_SOLUTION), tone="bad")
        longer = Choice(say_as("button", "Search longer"), "watch-longer")
        text = say("No solution was found, but there may still be one.")
        return Message(text, (longer,) if self._limit < LONGER_LIMIT else ())


def best_leaves(count: int) -> Words:
    return say_counted(
        "The table cannot be cleared. The best play found leaves {count} card.",
        "The table cannot be cleared. The best play found leaves {count} cards.",
        count,
    )
