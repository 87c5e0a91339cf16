"""`advise` and `review`, for the Python API and the command line."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from patience.engines.adviser import advise_steps
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.help.analysis import Analysis
from patience.help.claims import Blame, telling
from patience.help.goals import advising
from patience.help.knowledge import Knowledge, Prospect
from patience.rules.cards import UNKNOWN, Cards
from patience.rules.game import Game
from patience.rules.notation import Move, parse_move, parse_moves
from patience.rules.position import Position
from patience.table.messages import Message
from patience.words import Words, say

_Moves = Iterable[Move | str] | str
_KINDS: dict[object, Literal["mistake", "unlucky"]] = {
    Blame.MISTAKE: "mistake",
    Blame.UNLUCKY: "unlucky",
}
_WITHOUT_A_LOSS: dict[Prospect, Prospect | Words] = {
    Prospect.WINNABLE: say("No move lost the game."),
    Prospect.NEVER: Prospect.NEVER,
    Prospect.UNDECIDED: say("The search could not tell whether the game can still be won."),
}


class Advice(NamedTuple):
    moves: tuple[Move, ...]  # as far as the first that shows an unknown card
    chance: float  # an estimate
    reason: str


class _Verdict(NamedTuple):
    lost_at: int | None  # the number of the move after which the game could not be won
    kind: Literal["mistake", "unlucky"] | None
    better: Move | None
    reason: str


class Review(_Verdict):
    """It unpacks as `lost_at, kind, better, reason`, and has three more attributes."""

    plan: tuple[Move, ...] = ()  # to play in place of the losing move, after which it can be won
    principle: str | None = None  # the id of the rule of thumb that the losing move broke
    cards: Cards = ()  # those that the reason names


def advise(game: Game, position: Position, moves: _Moves = ()) -> Advice:
    """The best play after `moves`, from only what the player has seen on the way."""
    seen = as_seen(game, game.replay(position, moves))
    advice = run_to_end(advise_steps(game, seen))
    return Advice(advice.moves, round(advice.chance, 2), _english(advising(game, seen, advice)))


def review(game: Game, position: Position, moves: _Moves) -> Review:
    """Finds the move that lost a game, judges it by the cards that were in view, and says why."""
    if isinstance(moves, str):
        moves = parse_moves(moves)
    line = [parse_move(move) if isinstance(move, str) else move for move in moves]
    knowledge = Knowledge(game)
    analysis = Analysis(knowledge, game.replay(position, line), line)
    while question := analysis.question_on_loss() or analysis.question_on_win():
        knowledge.learn(question, run_to_end(question.start()))
    loss = analysis.loss()
    if not (loss and loss.explanation):
        return _review(None, None, None, _without_a_losing_move(analysis))
    found, blame = loss.explanation, loss.verdict.kind
    message = telling(loss.verdict, *analysis.cost(loss), *loss.better)
    better = found.plan[0] if found.plan and loss.is_to_blame else None
    result = _review(loss.number, _KINDS.get(blame), better, message)
    result.plan = found.plan
    result.principle = loss.breach.principle.id if loss.breach else None
    return result


def _review(
    lost_at: int | None,
    kind: Literal["mistake", "unlucky"] | None,
    better: Move | None,
    message: Message,
) -> Review:
    result = Review(lost_at, kind, better, _english(message))
    named = (card for claim in message.claims for card in getattr(claim, "cards", ()))
    result.cards = tuple(card for card in dict.fromkeys(named) if card != UNKNOWN)
    return result


def _without_a_losing_move(analysis: Analysis) -> Message:
    if highlights := analysis.highlights():
        return telling(*analysis.length_of_win(), *highlights.find, *highlights.escape)
    if said := _WITHOUT_A_LOSS.get(analysis.judgement().prospect):
        return telling(said)
    return telling(analysis.unpinned_loss())


def _english(message: Message) -> str:
    assert message.text
    return message.text.english
