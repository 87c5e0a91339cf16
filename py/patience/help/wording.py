"""The coach's findings in words."""

from __future__ import annotations

from patience.engines.advice import Advice
from patience.help.fairness import Blame, Mark
from patience.help.reasons import Cause, Reason
from patience.narration.goals import describe_goal
from patience.narration.moves import describe_move
from patience.narration.numbers import estimate
from patience.rules.game import Game
from patience.rules.pile_names import pile_name
from patience.rules.position import Position
from patience.words import Words, joined, say


def describe_advice(game: Game, seen: Position, advice: Advice) -> Words:
    """Its next move, what that is for, and the chance."""
    if game.is_won(seen):
        return say("The game is won.")
    if not advice.moves:
        return say("Nothing useful was found to play.")
    move = describe_move(game, seen, advice.moves[0])
    return joined(move, describe_goal(game, seen, advice.moves), estimate(advice.chance))


def describe_blame(number: int, blame: Blame | None) -> Words:
    """With None, the move has not been judged yet."""
    match blame:
        case Blame.MISTAKE:
            return say("Move {number} lost the game: a mistake.", number=number)
        case Blame.UNLUCKY:
            return say(
                "Move {number} was unlucky: by the cards in view, it was as good as any.",
                number=number,
            )
        case Blame.CLOSE_CALL:
            return say(
                "Move {number} was a close call: another looked better, but not clearly.",
                number=number,
            )
        case Blame.NO_GOOD_CHOICE:
            return say(
                "Move {number} was not the best in view, but the best would have lost too.",
                number=number,
            )
    return say("The win was gone after move {number}.", number=number)


def describe_mark(number: int, mark: Mark) -> Words:
    if mark is Mark.POOR:
        return say(
            "Move {number} was poor by the cards in view, but you got away with it.", number=number
        )
    return say("Move {number} was a good find: most other moves were clearly worse.", number=number)


def describe_reason(reason: Reason) -> Words:
    """One sentence, true of the position after the move."""
    card, pile = reason.card, pile_name(reason.pile)
    match reason.cause:
        case Cause.NO_MOVES:
            return say("That left no legal move.")
        case Cause.LAST_SPACE:
            return say("That gave up the last space, and no column can be emptied again.")
        case Cause.BURIED:
            return say("That buried the {card}, which can now never be dug out.", card=card)
        case Cause.TURN_FORGONE:
            return say("That gave up turning a card in {pile}, which now never can be.", pile=pile)
        case Cause.NEVER_DUG_OUT:
            return say("After it, the {card} can never be dug out of {pile}.", card=card, pile=pile)
        case Cause.NEVER_TURNED:
            return say("After it, no card in {pile} can ever be turned up.", pile=pile)
        case Cause.NEVER_HOME:
            return say("After it, the {card} can never leave the table.", card=card)
        case Cause.NO_SPACE:
            return say("After it, no column can ever be emptied.")
    return say("Every line from there fails.")
