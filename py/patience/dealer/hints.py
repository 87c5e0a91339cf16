"""Hint: the next move of a proved line, or an honest word on why there is none."""

from __future__ import annotations

from patience.coach.judgement import fresh_guess
from patience.coach.questions import Question
from patience.dealer.aid import Aid
from patience.dealer.messages import GO_BACK, NEW_DEAL, Choice, Message
from patience.dealer.prover import Prover
from patience.dealer.table import Table
from patience.narration.goals import describe_goal
from patience.narration.moves import describe_move
from patience.rules.notation import Move
from patience.solver import DEFAULT_LIMIT
from patience.words import Words, joined, say, say_as

LONGER_LIMIT = 1_000_000
_AHEAD_LIMIT = 30_000  # most positions are decided by now, and nobody has asked for the rest


class Hints:
    def __init__(self, table: Table, prover: Prover, aid: Aid) -> None:
        self._table = table
        self._prover = prover
        self._aid = aid
        self._limit = 0  # of the search that Hint is waiting for; 0 if it is not
        self._is_counted = False
        self.line: list[Move] = []  # begins with the move on show

    @property
    def is_offered(self) -> bool:
        return self._table.game.offers_hint and self._table.terms.allows_help

    def follow(self) -> None:
        self._limit, self._is_counted, self.line = 0, False, []

    def ask(self, limit: int = DEFAULT_LIMIT) -> None:
        table = self._table
        if not table.is_in_play:
            return
        if self.is_offered:
            self._aid.after_warning(lambda: self._begin(limit))
        else:
            table.say(Message(say("This game is played without hints."), is_brief=True))

    def question(self) -> Question | None:
        if not self._limit:
            return None
        return self._prover.knowledge.question(self._table.position, self._limit)

    def question_ahead(self) -> Question | None:
        """Solves while the player thinks, so that Hint can answer at once."""
        if not (self._table.is_in_play and self.is_offered):
            return None
        return self._prover.knowledge.question(self._table.position, _AHEAD_LIMIT)

    def answer(self) -> None:
        if self._limit and (message := self._message()):
            self._limit = 0
            if not self._is_counted:
                self._is_counted = True
                self._aid.count_hint()
            self._table.say(message)

    def _begin(self, limit: int) -> None:
        self._limit, self.line = limit, []
        if self.question():
            self._table.say(Message(say("Looking for a winning line…")))

    def _message(self) -> Message | None:
        table, knowledge = self._table, self._prover.knowledge
        game, position = table.game, table.position
        if line := self._prover.line(position):
            self.line = line
            move, goal = describe_move(game, position, line[0]), describe_goal(game, position, line)
            return Message(joined(move, goal, self._note_on_peeking()), (), "hint")
        judgement = self._prover.judgement()
        if judgement.first_lost == 0:
            return Message(say("This deal was never winnable."), (NEW_DEAL,), "bad")
        if judgement.is_lost:
            return Message(say("This position is proved lost: it can't be won."), (GO_BACK,), "bad")
        searched = knowledge.searched(position)
        if searched < self._limit:
            return None
        longer = Choice(say_as("button", "Search longer"), "search-longer")
        choices = (longer if searched < LONGER_LIMIT else GO_BACK,)
        guess = fresh_guess(table.attempt, knowledge.guess(position))
        if guess is None:
            return Message(
                say("No proof yet, and every move here goes round in a circle."), choices
            )
        self.line = [guess]
        caveat = say("No proof yet, so this is a guess.")
        return Message(joined(caveat, describe_move(game, position, guess)), choices, "hint")

    def _note_on_peeking(self) -> Words | None:
        player = self._table.player
        if not self._table.game.hides_cards or player.settings.is_on("told_hints_peek"):
            return None
        player.choose("told_hints_peek", "on")
        return say("Hints can see face-down cards.")
