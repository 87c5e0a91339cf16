"""Keeps what is proved about the deal on the table, and looks for dead ends."""

from __future__ import annotations

from collections import deque
from collections.abc import Generator

from patience.engines.solver import DEFAULT_LIMIT
from patience.engines.work import Verdict, run_to_end
from patience.help.knowledge import Judgement, Knowledge
from patience.help.part import Part
from patience.help.questions import Question, Task
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import DRAW, RECYCLE, STOCK, WASTE, Move
from patience.rules.position import Position
from patience.table.table import Table

DEAD_END_LIMIT = 200_000
_AT_ONCE = 12  # positions that are looked at before the move is drawn; the worker does the rest


class Prover(Part):
    def __init__(self, table: Table) -> None:
        self._table = table
        self._start: Position | None = None
        self._dead_end: Question | None = None
        self.knowledge: Knowledge

    def follow(self) -> None:
        table = self._table
        game, start = table.game, table.attempt.positions[0]
        if start != self._start or game is not self.knowledge.game:
            self._start, self.knowledge = start, Knowledge(game)
            if table.player.deals.rating(game, table.attempt.origin.deal):
                self.knowledge.learn_verdict(start, Verdict.WINNABLE)
        self._dead_end = None
        if table.is_in_play and not _can_draw_a_new_card(game, table.position):
            position = game.identity(table.position)
            self._dead_end = Question(Task.DEAD_END, game, position, (DEAD_END_LIMIT,))
            if (question := self._is_it_a_dead_end()) and (
                is_dead := run_to_end(find_dead_end(game, position, _AT_ONCE))
            ) is not None:
                self.knowledge.learn(question, is_dead)

    @property
    def is_dead_end(self) -> bool:
        return self._dead_end is not None and self.knowledge.answer(self._dead_end) is True

    def idle_question(self) -> Question | None:
        return (
            self._is_it_a_dead_end() or self._question_on_the_deal() or self.question_on_the_win()
        )

    def deal_verdict(self) -> Verdict | None:
        """Whether the deal can be won from its start. None while that is being found out."""
        start = self._table.attempt.positions[0]
        return None if self._question_on_the_deal() else self.knowledge.verdict(start)

    def _question_on_the_deal(self) -> Question | None:
        origin, start = self._table.attempt.origin, self._table.attempt.positions[0]
        is_unknown = self.knowledge.verdict(start) is Verdict.UNKNOWN
        if is_unknown and origin.deal and not (origin.opening or origin.exercise):
            return self.knowledge.question(start, DEFAULT_LIMIT)
        return None

    def question_on_the_win(self) -> Question | None:
        """The solver's own line for a game that the player has won, to compare with."""
        attempt = self._table.attempt
        return (
            self.knowledge.short_line_question(attempt.positions[0], DEFAULT_LIMIT)
            if attempt.is_won
            else None
        )

    def _is_it_a_dead_end(self) -> Question | None:
        question, knowledge = self._dead_end, self.knowledge
        if question is None or knowledge.verdict(question.position) is Verdict.WINNABLE:
            return None
        return knowledge.unanswered(question)

    def update(self) -> None:
        if self.is_dead_end and not self._table.attempt.has_ended:
            self._table.player.record_result(self._table.attempt)

    def judgement(self) -> Judgement:
        """Of the player's own game, up to where it stands."""
        attempt = self._table.attempt
        return Judgement(self.knowledge, attempt.positions[: attempt.cursor + 1])

    def line(self, position: Position) -> list[Move]:
        return list(self.knowledge.line(position))


def _can_draw_a_new_card(game: Game, position: Position) -> bool:
    """To call that a dead end would tell the player about the cards in the stock."""
    return bool(game.draw_size and position.pass_number == 1 and game.hidden_at(position, STOCK))


def find_dead_end(game: Game, start: Position, limit: int) -> Generator[None, None, bool | None]:
    """Whether all play from here only shuffles cards about. None if it reaches the limit."""
    if game.is_won(start):
        return False
    waiting, seen = deque([start]), {likeness(game, start)}
    while waiting:
        position = waiting.popleft()
        moves = game.moves(position)
        if any(_is_progress(game, start, position, move) for move in moves):
            return False
        for move in moves:
            after = game.apply_unchecked(position, move)
            is_turned = after.hidden != start.hidden or after.reserve != start.reserve
            if is_turned or after.cards_home > start.cards_home:
                return False
            if (key := likeness(game, after)) not in seen:
                if len(seen) == limit:
                    return None
                seen.add(key)
                waiting.append(after)
        yield
    return True


def _is_progress(game: Game, start: Position, position: Position, move: Move) -> bool:
    """What can be told without making the move."""
    if move in (DRAW, RECYCLE):
        return not game.draw_size
    is_gain = game.home.claims(move) and position.cards_home == start.cards_home
    return is_gain or move.source in (WASTE, *game.reserves)
