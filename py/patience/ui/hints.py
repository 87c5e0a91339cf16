"""Hint, Finish and the way back to a winnable position: the help that a player asks for."""

from __future__ import annotations

from patience.coach.judgement import Judgement, fresh_guess
from patience.coach.knowledge import Question
from patience.narration.moves import counted, describe_hint, describe_move
from patience.play.finish import is_ready_to_finish, sweep_home
from patience.play.taps import target_pile
from patience.rules.notation import STOCK, Move
from patience.solver import DEFAULT_LIMIT
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import set_attribute
from patience.ui.prover import Prover
from patience.ui.table.notice import Choice, Message

LONGER_LIMIT = 1_000_000
_AHEAD_LIMIT = 30_000  # most positions are decided by now, and nobody has asked for the rest

_NONE_PROVED = "No earlier position could be proved winnable."
GO_BACK = Choice("Back to the last winnable position", "go-back")


def point_out(table: GameTable, move: Move | None) -> None:
    """Marks a move's cards and its target on the table."""
    if move is None and table.hinted is None:
        return
    board, table.hinted = table.board, move
    cards, targets = [], []
    if move and STOCK in (move.source, move.target):
        cards = [board.top_element(STOCK)]
    elif move:
        cards = [sprite.element for sprite in board.top_cards(move.source, move.size)]
        targets = [board.top_element(target_pile(table.position, move))]
    board.mark("hinted", cards)
    board.mark("hint-target", targets)
    set_attribute(board.element, "data-hint", move and str(move))


class Hints:
    def __init__(self, table: GameTable, prover: Prover, actions: Actions) -> None:
        self._table = table
        self._prover = prover
        self._limit = 0  # of the search that Hint is waiting for; 0 if it is not
        self._is_counted = False
        self._is_going_back = False
        self._is_ready_to_finish = False
        self._sweep: list[Move] | None = None
        actions.add("hint", lambda: self._ask(DEFAULT_LIMIT))
        actions.add("search-longer", lambda: self._ask(LONGER_LIMIT))
        actions.add("go-back", self._go_back)
        actions.add("finish", self._finish)
        table.on_change.append(self._on_change)
        table.on_close.append(self._on_change)
        prover.on_news.append(self._answer)
        prover.askers.append(self._question)

    def judgement(self) -> Judgement:
        attempt = self._table.attempt
        return Judgement(self._prover.knowledge, attempt.positions[: attempt.cursor + 1])

    @property
    def finishing_line(self) -> list[Move]:
        if not self._is_ready_to_finish:
            return []
        return self._sweep or self._table.proved_line(self._table.position)

    def question_ahead(self) -> Question | None:
        """Solves while the player thinks, so that Hint can answer at once."""
        table = self._table
        if table.replay or not table.game.offers_hint:
            return None
        return self._prover.knowledge.question(table.position, _AHEAD_LIMIT)

    def _on_change(self) -> None:
        table = self._table
        self._limit, self._is_counted, self._is_going_back = 0, False, False
        point_out(table, None)
        self._is_ready_to_finish = (
            table.takes_input
            and not table.replay
            and is_ready_to_finish(table.game, table.position)
        )
        self._sweep = sweep_home(table.game, table.position) if self._is_ready_to_finish else None

    def _question(self) -> Question | None:
        if self._is_going_back:
            return self.judgement().next_question()
        needs_proof = self._is_ready_to_finish and not self._sweep
        limit = self._limit or DEFAULT_LIMIT * needs_proof
        return self._prover.knowledge.question(self._table.position, limit) if limit else None

    def _ask(self, limit: int) -> None:
        table = self._table
        if table.replay or not table.takes_input:
            return
        if not table.game.offers_hint:
            table.notice.say(Message(f"{table.game.name} is played without hints."))
            return
        self._limit = limit
        self._answer()
        if self._limit:
            point_out(table, None)
            table.notice.say(Message("Looking for a winning line…"))
            self._prover.ask()

    def _go_back(self) -> None:
        self._is_going_back = True
        self._table.notice.say(Message("Looking for the last winnable position…"))
        self._answer()
        self._prover.ask()

    def _finish(self) -> None:
        if line := self.finishing_line:
            self._table.finish(line)

    def _answer(self) -> None:
        if self._is_going_back:
            self._answer_going_back()
        elif self._limit and (message := self._hint_message()):
            self._limit = 0
            if not self._is_counted:
                self._is_counted = True
                self._table.attempt.hints += 1
                self._table.save()
            self._table.notice.say(message)

    def _answer_going_back(self) -> None:
        table, judgement = self._table, self.judgement()
        if judgement.next_question():
            return
        self._is_going_back = False
        steps = table.attempt.cursor - judgement.last_winnable
        if judgement.last_winnable < 0:
            text = "This deal was never winnable." if judgement.first_lost == 0 else _NONE_PROVED
            table.notice.say(Message(text, (Choice("New deal", "new-deal"),), "bad"))
        elif steps:
            table.go_back(judgement.last_winnable)
            text = f"Back {counted(steps, 'move')}, to a winnable position. Redo reverses this."
            table.notice.say(Message(text, tone="good"))
        else:
            table.notice.say(Message("This position is winnable after all.", tone="good"))

    def _hint_message(self) -> Message | None:
        table, knowledge = self._table, self._prover.knowledge
        game, position = table.game, table.position
        if line := table.proved_line(position):
            point_out(table, line[0])
            return Message(
                describe_hint(game, position, line) + self._note_on_peeking(), (), "hint"
            )
        judgement = self.judgement()
        if judgement.first_lost == 0:
            return Message(
                "This deal was never winnable.", (Choice("New deal", "new-deal"),), "bad"
            )
        if judgement.is_lost:
            return Message("This position is proved lost: it can't be won.", (GO_BACK,), "bad")
        searched = knowledge.searched(position)
        if searched < self._limit:
            return None
        choice = Choice("Search longer", "search-longer") if searched < LONGER_LIMIT else GO_BACK
        guess = fresh_guess(table.attempt, knowledge.guess(position))
        if guess is None:
            return Message("No proof yet, and every move here goes round in a circle.", (choice,))
        point_out(table, guess)
        text = f"No proof yet, so this is a guess. {describe_move(game, position, guess)}."
        return Message(text, (choice,), "hint")

    def _note_on_peeking(self) -> str:
        player = self._table.player
        if not self._table.game.hides_cards or player.settings.is_on("told_hints_peek"):
            return ""
        player.choose("told_hints_peek", "on")
        return " Hints can see face-down cards."
