"""The review of a game on the table, and a second try from before the move that lost it."""

from __future__ import annotations

from patience.engines.seen import has_unknown
from patience.engines.solver import DEFAULT_LIMIT
from patience.engines.work import Verdict
from patience.help.analysis import Analysis, Loss
from patience.help.cost import HelpCost
from patience.help.fairness import Blame, Mark
from patience.help.knowledge import Judgement
from patience.help.part import Buttons, Part
from patience.help.prover import Prover
from patience.help.questions import Question
from patience.help.replay import Replay
from patience.help.wording import describe_blame, describe_mark, describe_reason
from patience.narration.moves import describe_move, recount_move
from patience.narration.numbers import estimate
from patience.table.messages import UNDO, Choice, Message, Timeline, Tone
from patience.table.table import Table
from patience.words import Words, joined, say, say_as, say_counted

_TRY_AGAIN = Choice(say_as("button", "Try again from here"), "try-again")
_REVEAL = Choice(say_as("button", "Show the better move"), "show-better")
_REVEAL_WIN = Choice(say_as("button", "Show what wins"), "show-better")
_TO_THE_LOSS = Choice(say_as("button", "Show the losing move"), "losing-move")


class Reviewer(Part):
    def __init__(self, table: Table, prover: Prover, replay: Replay, cost: HelpCost) -> None:
        self._cost = cost
        self._table = table
        self._prover = prover
        self._replay = replay
        self._analysis: Analysis | None = None
        self._opened_at = -1  # until the player steps, the review goes to what it finds
        self._shows_better = False

    def buttons(self) -> Buttons:
        return {
            "review": self.offer,
            "review-as-warned": lambda: self._cost.offer(self._review, is_warned=True),
            "losing-move": self._show_losing_move,
            "show-better": self._show_better,
        }

    def offer(self) -> None:
        self._cost.offer(self._review)

    def _review(self) -> None:
        attempt = self._table.attempt
        self._replay.begin(attempt.played, attempt.cursor, None)
        self._opened_at, self._shows_better = self._table.turn, False

    def _show_losing_move(self) -> None:
        judgement = self._analysed().judgement()
        if judgement.is_lost and judgement.last_winnable >= 0:
            self._replay.seek(judgement.last_winnable)

    def _show_better(self) -> None:
        self._shows_better = True

    def question(self) -> Question | None:
        """The chart comes before the reason, whose search may be long."""
        if not self._table.replay:
            return None
        analysis = self._analysed()
        return (
            analysis.question_on_loss(with_reason=False)
            or (analysis.question_on_chances() if self._is_reviewing else None)
            or analysis.question_on_loss()
        )

    def idle_question(self) -> Question | None:
        return self._analysed().question_on_marks() if self._is_reviewing else None

    def update(self) -> None:
        if self._opened_at != self._table.turn:
            return
        judgement = self._analysed().judgement()
        if judgement.losing_move or not judgement.next_question():
            self._opened_at = -1
            self._show_losing_move()

    def message(self) -> Message | None:
        if not self._table.replay:
            return None
        replay, analysis = self._table.shown, self._analysed()
        at, judgement, loss = replay.cursor, analysis.judgement(), analysis.loss()
        if replay.is_won:
            won = say_counted("Won in {count} move.", "Won in {count} moves.", at)
            return Message(won, (), "good")
        if judgement.first_lost == 0:
            never = say("This deal was never winnable: no move of yours lost it.")
            return Message(never, (), "bad")
        if loss and loss.number == at + 1:
            return self._the_loss(loss)
        choices = (_TO_THE_LOSS,) if loss else ()
        if at < judgement.last_winnable and self._is_reviewing and (mark := analysis.mark(at)):
            made = replay.moves[at]
            text = joined(
                describe_mark(at + 1, mark), recount_move(replay.game, replay.position, made)
            )
            return Message(text, choices, "" if mark is Mark.POOR else "good", made=made)
        text = joined(_place(at, len(replay.moves)), self._state(at, judgement), self._chance(at))
        if judgement.verdict(at) is Verdict.UNKNOWN:
            return Message(text, choices)
        is_winnable = judgement.verdict(at) is Verdict.WINNABLE
        return Message(text, choices, "good" if is_winnable else "bad")

    def timeline(self) -> Timeline:
        replay, analysis = self._table.shown, self._analysed()
        judgement, at, length = analysis.judgement(), replay.cursor, len(replay.moves)
        chances: tuple[float | None, ...] = ()
        marks = []
        if self._is_reviewing:
            if has_unknown(analysis.seen(0)):
                chances = tuple(analysis.chance(index, judgement) for index in range(length + 1))
            for index in range(judgement.last_winnable):
                if mark := analysis.mark(index):
                    marks.append((index, "poor" if mark is Mark.POOR else "good"))
            if loss := analysis.loss():
                marks.append(
                    (loss.number - 1, "mistake" if loss.blame is Blame.MISTAKE else "loss")
                )
        return Timeline(
            length,
            judgement.last_winnable,
            judgement.first_lost,
            joined(_place(at, length), self._state(at, judgement)),
            self._replay.is_playing,
            chances,
            tuple(marks),
        )

    @property
    def _is_reviewing(self) -> bool:
        return self._table.replay is not None and self._replay.solution_from is None

    def _analysed(self) -> Analysis:
        shown = self._table.shown
        if self._analysis is None or self._analysis.positions is not shown.positions:
            self._analysis = Analysis(self._prover.knowledge, shown.positions, shown.moves)
        return self._analysis

    def _the_loss(self, loss: Loss) -> Message:
        """The better move waits until it is asked for, so that the player can look for it first."""
        game, position = self._table.game, self._table.position
        made = self._table.shown.moves[loss.number - 1]
        is_to_blame = loss.blame in (Blame.MISTAKE, Blame.CLOSE_CALL)
        what = joined(describe_blame(loss.number, loss.blame), recount_move(game, position, made))
        if loss.better and self._shows_better:
            instruction = describe_move(game, position, loss.better)
            if is_to_blame:
                better = say("Better: {instruction}", instruction=instruction)
            else:
                better = say(
                    "As the hidden cards lay, this wins: {instruction}", instruction=instruction
                )
            return Message(
                joined(what, better), (_TRY_AGAIN,), "hint", pointed=loss.better, made=made
            )
        why = describe_reason(loss.reason) if loss.reason else say("Working out why…")
        reveal = _REVEAL if is_to_blame else _REVEAL_WIN
        choices = (_TRY_AGAIN, reveal) if loss.better else (_TRY_AGAIN,)
        tone: Tone = "bad" if loss.blame is Blame.MISTAKE else ""
        return Message(joined(what, why), choices, tone, made=made)

    def _state(self, at: int, judgement: Judgement) -> Words:
        if judgement.verdict(at) is Verdict.WINNABLE:
            return say("Still winnable.")
        if judgement.verdict(at) is Verdict.UNWINNABLE:
            return say("No longer winnable.")
        return say("Working it out…") if judgement.next_question() else say("Undecided.")

    def _chance(self, at: int) -> Words | None:
        analysis = self._analysed()
        if not (self._is_reviewing and has_unknown(analysis.seen(at))):
            return None
        chance = analysis.chance(at, analysis.judgement())
        return None if chance is None else estimate(chance)


def _place(at: int, length: int) -> Words:
    if not at:
        return say("At the deal.")
    return say("After move {number} of {all}.", number=at, all=length)


class SecondTry(Part):
    """Try again from here: a practice game in which each move is judged."""

    def __init__(self, table: Table, prover: Prover, replay: Replay) -> None:
        self._table = table
        self._prover = prover
        self._replay = replay
        self._key = ""

    def buttons(self) -> Buttons:
        return {"try-again": self._begin}

    def _begin(self) -> None:
        if self._table.replay:
            self._replay.play_on()
            self._key = self._table.attempt.key

    def question(self) -> Question | None:
        if not self._moves_tried:
            return None
        return self._prover.knowledge.question(self._table.position, DEFAULT_LIMIT)

    def message(self) -> Message | None:
        if self._moves_tried is None:
            return None
        if not self._moves_tried:
            return Message(say("Look for a move that keeps the win. This game is practice."))
        verdict = self._prover.knowledge.verdict(self._table.position)
        if verdict is Verdict.WINNABLE:
            return Message(say("That keeps the win."), (), "good")
        if verdict is Verdict.UNWINNABLE:
            return Message(say("That cannot be won. Undo, and try another way."), (UNDO,), "bad")
        return Message(say("Working it out…") if self.question() else say("Undecided."))

    @property
    def _moves_tried(self) -> int | None:
        """None unless the second try is on the table."""
        table = self._table
        if not (table.is_in_play and table.attempt.key == self._key):
            return None
        tried = table.attempt.cursor - len(table.attempt.origin.opening)
        return tried if tried >= 0 else None
