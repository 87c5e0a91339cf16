"""Watching a solution, which is never a result."""

from __future__ import annotations

from patience.coach.questions import Question
from patience.dealer.hint_sources import LONGER_LIMIT
from patience.dealer.messages import Choice, Message
from patience.dealer.playback import Explanation, Playback
from patience.dealer.prover import Prover
from patience.dealer.table import Table
from patience.engines.seen import as_seen
from patience.engines.solver import DEFAULT_LIMIT
from patience.engines.work import Verdict
from patience.narration.goals import describe_goal
from patience.narration.moves import describe_move
from patience.words import joined, say, say_as, say_counted


class Watching:
    def __init__(self, table: Table, prover: Prover, playback: Playback) -> None:
        self._table = table
        self._prover = prover
        self._playback = playback
        self._sought = (0, 0)  # the limit of the search for a solution, and the turn that wants it

    def watch(self) -> None:
        """From the start of the deal, or from the position that a link or a layout gave."""
        attempt = self._table.attempt
        opening = () if attempt.is_won else attempt.origin.opening
        self._playback.begin(opening, len(opening), len(opening))
        self.watch_from_here()

    def watch_from_here(self, limit: int = DEFAULT_LIMIT) -> None:
        """A won position has nothing left to solve, so there it is from the start."""
        table = self._table
        if table.replay:
            self._playback.seek(0 if table.replay.is_won else table.replay.cursor)
            self._sought = limit, table.turn

    def question(self) -> Question | None:
        if not self._limit:
            return None
        return self._prover.knowledge.question(self._table.position, self._limit)

    def answer(self) -> None:
        table = self._table
        if self._limit and (line := self._prover.line(table.position)):
            played = table.shown.played
            self._playback.begin((*played, *line), len(played), len(played))
            self._playback.set_playing(True)

    def explanation(self) -> Explanation | None:
        """The words for the position on show and its next move, unless it is a review's."""
        replay, start = self._table.shown, self._playback.solution_from
        at, count = replay.cursor, len(replay.moves)
        if self._limit and not replay.is_won:
            return Explanation(self._search_message())
        if start is None or at < start:
            return None
        if replay.is_won:
            text = say_counted(
                "Solved in {count} move. Watching does not count as a win.",
                "Solved in {count} moves. Watching does not count as a win.",
                count,
            )
            return Explanation(Message(text))
        if at == count:
            return None
        game, position, line = replay.game, replay.position, replay.moves[at:]
        text = joined(
            say("{number} of {all}.", number=at + 1, all=count),
            describe_move(game, position, line[0]),
            describe_goal(game, as_seen(game, replay.positions[: at + 1]), line),
        )
        return Explanation(Message(text, (), "hint"), line[0])

    @property
    def _limit(self) -> int:
        limit, turn = self._sought
        return limit if turn == self._table.turn else 0

    def _search_message(self) -> Message:
        if self._prover.knowledge.verdict(self._table.position) is Verdict.UNWINNABLE:
            return Message(say("There is no solution from here: it is proved lost."), (), "bad")
        if self.question():
            return Message(say("Looking for a solution…"))
        longer = Choice(say_as("button", "Search longer"), "watch-longer")
        text = say("No solution was found, nor proof that there is none.")
        return Message(text, (longer,) if self._limit < LONGER_LIMIT else ())
