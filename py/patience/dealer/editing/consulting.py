"""Advice on the editor's position, a move at a time."""

from __future__ import annotations

from patience.dealer.editing.editor import Editor
from patience.engines.advice import Advice
from patience.engines.seen import cards_left, has_unknown, played
from patience.engines.solver import DEFAULT_LIMIT, Closest, Solution
from patience.engines.work import Verdict
from patience.errors import PatienceError
from patience.help.claims import Claim, Fact, Instruction, telling
from patience.help.cost import HelpCost, Stake
from patience.help.goals import advising
from patience.help.part import Part
from patience.help.questions import Question, Task
from patience.help.replay import best_leaves
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.position import Position
from patience.rules.values.home import Winning
from patience.table.messages import Choice, Message
from patience.words import Words, say, say_as

_PLAYED = Choice(say_as("button", "I played it"), "advice-played")
_GO_AHEAD = Choice(say_as("button", "Go ahead"), "accept-advice")


class Consulting(Part):
    def __init__(self, editor: Editor, cost: HelpCost) -> None:
        self._editor = editor
        self._cost = cost
        self.is_on = False
        self._seen: Position | None = None  # the position that the next three are about
        self._stake: Stake | None = None
        self._question: Question | None = None
        self._answer: Advice | Solution | None = None

    def begin(self) -> None:
        """Raises PatienceError if the position is not ready."""
        self._editor.position()
        self._editor.choose_slot(None)
        self.is_on, self._seen = True, None

    def stop(self) -> None:
        self.is_on = False
        self.follow_editor()

    def accept(self) -> None:
        self._cost.agree(self._stake)
        self._stake = None

    def follow_editor(self) -> None:
        """Takes in whatever has happened in the editor."""
        seen = self._position()
        if seen == self._seen:
            return
        self._seen, self._stake, self._question, self._answer = seen, None, None, None
        if seen is None:
            return
        game, advice = self._editor.page.game, self._editor.page.advice
        if advice or game.is_won(seen):
            self._answer = advice
            return
        self._stake = self._cost.stake_in_advice(game, seen)
        if has_unknown(seen):
            self._question = Question(Task.ADVISE, game, _masked(seen))
        else:
            self._question = Question(Task.SOLVE, game, seen, (DEFAULT_LIMIT,))

    def question(self) -> Question | None:
        return None if self._stake else self._question

    def learn(self, question: Question, answer: Advice | Solution | Closest) -> None:
        if self._seen and question == self.question():
            self._question = None
            if isinstance(answer, Closest):
                lost = Solution(Verdict.UNWINNABLE, 0)
                self._answer = Advice(answer.moves, 0.0) if answer.moves else lost
            elif _may_come_close(question.game, answer):
                self._question = question._replace(task=Task.CLOSEST)
            else:
                self._answer = answer
            self._cost.count_advice(self._editor.page.game, self._seen)

    def play_next(self) -> None:
        """A line is followed to its end before the adviser is asked again, or it might circle."""
        answer = self._answer
        if answer and answer.moves:
            advice = answer if isinstance(answer, Advice) else Advice(answer.moves, 1.0)
            first, *rest = advice.moves
            self._editor.play(first, advice._replace(moves=tuple(rest)) if rest else None)

    def counsel(self) -> Message | None:
        """None while cards are being named, or the position is faulty."""
        seen, answer = self._seen, self._answer
        if seen is None:
            return None
        game = self._editor.page.game
        if game.is_won(seen):
            return Message(say("The game is won."), tone="good")
        if self._stake:
            return Message(self._stake.words, (_GO_AHEAD,), "bad")
        if answer is None:
            return Message(say("Working it out…"))
        if not answer.moves:
            return Message(_no_move(answer), tone="bad")
        if isinstance(answer, Advice) and has_unknown(seen):
            return advising(game, _masked(seen), answer, _PLAYED)
        move = answer.moves[0]
        outcome: Claim | Words = Claim(Fact.WINS_IN, answer.moves)
        if answer == Advice(answer.moves, 0.0):  # made of a `Closest`
            outcome = best_leaves(cards_left(game, played(game, seen, answer.moves)))
        claims = Instruction(game, seen, move), outcome
        return telling(*claims, choices=(_PLAYED,), tone="hint", pointed=move)

    def _position(self) -> Position | None:
        if not self.is_on or self._editor.page.cursor:
            return None
        self._editor.name_last_card()
        try:
            return self._editor.position()
        except PatienceError:
            return None


def _masked(position: Position) -> Position:
    """The adviser weighs face-down cards as unknown, even the few that the player can name."""
    pairs = zip(position.columns, position.hidden, strict=True)
    columns = (tuple(UNKNOWN for _ in range(down)) + cards[down:] for cards, down in pairs)
    reserve = (UNKNOWN,) * len(position.reserve[:-1]) + position.reserve[-1:]
    return position._replace(columns=tuple(columns), reserve=reserve)


def _may_come_close(game: Game, answer: Advice | Solution) -> bool:
    is_lost = isinstance(answer, Solution) and answer.verdict is Verdict.UNWINNABLE
    return is_lost and game.winning is Winning.TABLE_CLEAR


def _no_move(answer: Advice | Solution) -> Words:
    if isinstance(answer, Advice):
        return say("Nothing useful was found to play.")
    if answer.verdict is Verdict.UNWINNABLE:
        return Claim(Fact.NO_SOLUTION).words
    return say("No solution was found, but there may still be one.")
