"""The review of a game's moves."""

from __future__ import annotations

from patience.coach.analysis import Analysis, Loss
from patience.coach.fairness import Blame, Mark
from patience.coach.judgement import Judgement
from patience.coach.questions import Question
from patience.coach.wording import describe_blame, describe_mark, describe_reason
from patience.dealer.messages import Choice, Message, Tone
from patience.dealer.playback import Explanation, Playback
from patience.dealer.prover import Prover
from patience.dealer.scene import Timeline
from patience.dealer.table import Table
from patience.engines.seen import has_unknown
from patience.engines.work import Verdict
from patience.narration.moves import describe_move, recount_move
from patience.narration.numbers import estimate
from patience.words import Words, joined, say, say_as, say_counted

_TRY_AGAIN = Choice(say_as("button", "Try again from here"), "try-again")
_REVEAL = Choice(say_as("button", "Show the better move"), "show-better")
_REVEAL_WIN = Choice(say_as("button", "Show what wins"), "show-better")
_TO_THE_LOSS = Choice(say_as("button", "Show the losing move"), "losing-move")


class Reviewing:
    def __init__(self, table: Table, prover: Prover, playback: Playback) -> None:
        self._table = table
        self._prover = prover
        self._playback = playback
        self._analysis: Analysis | None = None
        self._opened_at = -1  # until the player steps, the review goes to what it finds
        self._shows_better = False

    def review(self) -> None:
        attempt = self._table.attempt
        self._playback.begin(attempt.played, attempt.cursor, None)
        self._opened_at, self._shows_better = self._table.turn, False

    def show_losing_move(self) -> None:
        judgement = self._analysed().judgement()
        if judgement.is_lost and judgement.last_winnable >= 0:
            self._playback.seek(judgement.last_winnable)

    def show_better(self) -> None:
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

    def question_to_fill_in(self) -> Question | None:
        return self._analysed().question_on_marks() if self._is_reviewing else None

    def answer(self) -> None:
        if self._opened_at != self._table.turn:
            return
        judgement = self._analysed().judgement()
        if judgement.losing_move or not judgement.next_question():
            self._opened_at = -1
            self.show_losing_move()

    def explanation(self) -> Explanation:
        replay, analysis = self._table.shown, self._analysed()
        at, judgement, loss = replay.cursor, analysis.judgement(), analysis.loss()
        if replay.is_won:
            won = say_counted("Won in {count} move.", "Won in {count} moves.", at)
            return Explanation(Message(won, (), "good"))
        if judgement.first_lost == 0:
            never = say("This deal was never winnable: no move of yours lost it.")
            return Explanation(Message(never, (), "bad"))
        if loss and loss.number == at + 1:
            return self._the_loss(loss)
        choices = (_TO_THE_LOSS,) if loss else ()
        if at < judgement.last_winnable and self._is_reviewing and (mark := analysis.mark(at)):
            made = replay.moves[at]
            text = joined(
                describe_mark(at + 1, mark), recount_move(replay.game, replay.position, made)
            )
            return Explanation(
                Message(text, choices, "" if mark is Mark.POOR else "good"), made=made
            )
        text = joined(_place(at, len(replay.moves)), self._state(at, judgement), self._chance(at))
        if judgement.verdict(at) is Verdict.UNKNOWN:
            return Explanation(Message(text, choices))
        is_winnable = judgement.verdict(at) is Verdict.WINNABLE
        return Explanation(Message(text, choices, "good" if is_winnable else "bad"))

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
            self._playback.is_playing,
            chances,
            tuple(marks),
        )

    @property
    def _is_reviewing(self) -> bool:
        return self._table.replay is not None and self._playback.solution_from is None

    def _analysed(self) -> Analysis:
        shown = self._table.shown
        if self._analysis is None or self._analysis.positions is not shown.positions:
            self._analysis = Analysis(self._prover.knowledge, shown.positions, shown.moves)
        return self._analysis

    def _the_loss(self, loss: Loss) -> Explanation:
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
            return Explanation(
                Message(joined(what, better), (_TRY_AGAIN,), "hint"), loss.better, made
            )
        why = describe_reason(loss.reason) if loss.reason else say("Working out why…")
        reveal = _REVEAL if is_to_blame else _REVEAL_WIN
        choices = (_TRY_AGAIN, reveal) if loss.better else (_TRY_AGAIN,)
        tone: Tone = "bad" if loss.blame is Blame.MISTAKE else ""
        return Explanation(Message(joined(what, why), choices, tone), made=made)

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
