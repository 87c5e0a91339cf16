"""What a review says at each point of a game."""

from __future__ import annotations

from patience.coach.judgement import Judgement
from patience.coach.knowledge import Knowledge
from patience.narration.moves import describe_move
from patience.play.attempt import Attempt
from patience.rules.notation import Move
from patience.solver import Verdict


def review_text(
    attempt: Attempt, judgement: Judgement, knowledge: Knowledge, is_searching: bool
) -> tuple[str, Move | None]:
    """The words for the position at the cursor, and the better move there, if one was needed."""
    game, position, at = attempt.game, attempt.position, attempt.cursor
    where = f"After move {at} of {len(attempt.moves)}" if at else "At the deal"
    if judgement.first_lost == 0:
        return "This deal was never winnable: no move of yours lost it.", None
    if attempt.is_won:
        return f"Won in {at} moves, and winnable all the way.", None
    if judgement.losing_move == at + 1:
        blunder = _lowered(describe_move(game, position, attempt.moves[at]))
        text = f"Move {at + 1} lost the game: {blunder}."
        if better := knowledge.next_move(position):
            text += f" To stay alive, {_lowered(describe_move(game, position, better))}."
        return text, better
    verdict = judgement.verdict(at)
    if verdict is Verdict.UNKNOWN:
        return f"{where}: {'working it out…' if is_searching else 'undecided.'}", None
    if verdict is Verdict.UNWINNABLE:
        lost = judgement.losing_move
        return f"{where}: no longer winnable." + (f" Move {lost} lost it." if lost else ""), None
    if at == judgement.last_winnable and (better := knowledge.next_move(position)):
        advice = _lowered(describe_move(game, position, better))
        state = "the last position proved winnable" if attempt.can_redo else "still winnable"
        return f"{where}: {state}. To go on, {advice}.", better
    return f"{where}: still winnable.", None


def _lowered(text: str) -> str:
    return text[0].lower() + text[1:]
