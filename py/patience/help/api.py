"""`advise` and `review`, for the Python API and the command line."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from patience.engines.adviser import advise_steps
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.help.analysis import Analysis
from patience.help.fairness import Blame
from patience.help.knowledge import Judgement, Knowledge, Prospect
from patience.help.wording import describe_advice, describe_blame, describe_reason
from patience.narration.moves import describe_move, recount_move
from patience.rules.game import Game
from patience.rules.notation import Move, parse_move, parse_moves
from patience.rules.position import Position
from patience.words import Words, joined, say

_Moves = Iterable[Move | str] | str
_KINDS: dict[Blame | None, Literal["mistake", "unlucky"]] = {
    Blame.MISTAKE: "mistake",
    Blame.UNLUCKY: "unlucky",
}


class Advice(NamedTuple):
    moves: tuple[Move, ...]  # as far as the first that shows an unknown card
    chance: float  # an estimate
    reason: str


class Review(NamedTuple):
    lost_at: int | None  # the number of the move after which the game could not be won
    kind: Literal["mistake", "unlucky"] | None
    better: Move | None
    reason: str


def advise(game: Game, position: Position, moves: _Moves = ()) -> Advice:
    """The best play after `moves`, from only what the player has seen on the way."""
    seen = as_seen(game, game.replay(position, moves))
    advice = run_to_end(advise_steps(game, seen))
    reason = describe_advice(game, seen, advice).english
    return Advice(advice.moves, round(advice.chance, 2), reason)


def review(game: Game, position: Position, moves: _Moves) -> Review:
    """Finds the move that lost a game, and judges it by the cards that were in view."""
    if isinstance(moves, str):
        moves = parse_moves(moves)
    line = [parse_move(move) if isinstance(move, str) else move for move in moves]
    knowledge = Knowledge(game)
    analysis = Analysis(knowledge, game.replay(position, line), line)
    while question := analysis.question_on_loss():
        knowledge.learn(question, run_to_end(question.start()))
    loss = analysis.loss()
    if loss is None:
        return Review(None, None, None, _without_a_losing_move(analysis.judgement()).english)
    before = analysis.positions[loss.number - 1]
    better = loss.better if loss.blame in (Blame.MISTAKE, Blame.CLOSE_CALL) else None
    reason = joined(
        describe_blame(loss.number, loss.blame),
        recount_move(game, before, line[loss.number - 1]),
        loss.reason and describe_reason(loss.reason),
        better and say("Better: {instruction}", instruction=describe_move(game, before, better)),
    )
    return Review(loss.number, _KINDS.get(loss.blame), better, reason.english)


def _without_a_losing_move(judgement: Judgement) -> Words:
    if judgement.prospect in (Prospect.NO_LONGER, Prospect.LOST):
        return say("The game is lost, but the move that lost it could not be pinned down.")
    if judgement.prospect is Prospect.UNDECIDED:
        return say("The search could not tell whether the game can still be won.")
    return (
        say("No move lost the game.")
        if judgement.prospect is Prospect.WINNABLE
        else Prospect.NEVER.value
    )
