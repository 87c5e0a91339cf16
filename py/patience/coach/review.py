"""What a review says at each point of a game."""

from __future__ import annotations

from patience.coach.judgement import Judgement
from patience.coach.knowledge import Knowledge
from patience.narration.moves import describe_move, recount_move
from patience.play.attempt import Attempt
from patience.rules.notation import Move
from patience.solver import Verdict
from patience.words import Words, joined, say, say_counted


def review_text(
    attempt: Attempt, judgement: Judgement, knowledge: Knowledge, is_searching: bool
) -> tuple[Words, Move | None]:
    """The words for the position at the cursor, and the better move there, if one was needed."""
    game, position, at = attempt.game, attempt.position, attempt.cursor
    if judgement.first_lost == 0:
        return say("This deal was never winnable: no move of yours lost it."), None
    if attempt.is_won:
        return say_counted("Won in {count} move.", "Won in {count} moves.", at), None
    better = knowledge.next_move(position) if at == judgement.last_winnable else None
    advice = describe_move(game, position, better) if better else None
    if judgement.losing_move == at + 1:
        verdict = say("Move {number} lost the game.", number=at + 1)
        return joined(verdict, recount_move(game, position, attempt.moves[at]), advice), better
    if judgement.verdict(at) is Verdict.UNKNOWN:
        return say("Working it out…") if is_searching else say("Undecided."), None
    if judgement.verdict(at) is Verdict.UNWINNABLE:
        return say("No longer winnable."), None
    return joined(say("Still winnable."), advice), better
