"""The adviser's front: picks a model by the rules, and says what its advice is for."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import cast

from patience.advice.appraisal import Appraisal, compared
from patience.advice.model import SURE, Advice, Aim, Line, Model, Work
from patience.advice.seen import (
    has_unknown,
    has_unknown_in_view,
    played,
    shows_unknown,
    until_shown,
)
from patience.errors import PatienceError
from patience.rules.game import Game
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.position import Position
from patience.solver.recognition import Shape, shape_of
from patience.words import say

# They load on first use, as a page needs none.
_TUNED = {Shape.KLONDIKE: "klondike", Shape.SPIDER: "spider"}


def advise_steps(game: Game, seen: Position) -> Work[Advice]:
    """The best play from what has been seen, as far as the first unknown card that it shows."""
    _check(game, seen)
    if game.is_won(seen):
        return Advice((), 1.0)
    line, chance = yield from _model(game, seen).choose(game, seen)
    if not line:
        line = yield from import_module("patience.advice.lines").any_progress(game, seen)
    return _explained(game, seen, until_shown(game, seen, line), chance / SURE)


def appraise_steps(
    game: Game, seen: Position, moves: Sequence[Move | Line] | None = None
) -> Work[Appraisal]:
    """Compares moves or short lines: by default, every legal move. There must be at least one.

    A line counts only as far as the first unknown card that it shows.
    """
    _check(game, seen)
    given = game.legal_moves(seen) if moves is None else moves
    lines = [(line,) if isinstance(line, Move) else line for line in given]
    if not lines:
        raise PatienceError(say("There is no move to compare."))
    known = [_legal_start(game, seen, line) for line in lines]
    model = _model(game, seen)
    samples = yield from model.weigh(game, seen, known, False)
    return compared(lines, samples, model.MARGIN)


def chance_steps(game: Game, seen: Position) -> Work[float]:
    """A quick estimate of the chance, for charting a whole game."""
    _check(game, seen)
    (chances,) = yield from _model(game, seen).weigh(game, seen, [()], True)
    return sum(chances) / (len(chances) * SURE)


def models_of(game: Game) -> tuple[str, str]:
    """The modules that advise on a game: while a card is unknown, and once all are seen."""
    return f"patience.advice.{_TUNED.get(shape_of(game), 'general')}", "patience.advice.all_seen"


def _check(game: Game, seen: Position) -> None:
    game.check(seen)
    if has_unknown_in_view(game, seen):
        raise PatienceError(say("A card that lies face up is given as unseen (??): name it first."))


def _model(game: Game, seen: Position) -> Model:
    with_unknown, all_seen = models_of(game)
    return cast(Model, import_module(with_unknown if has_unknown(seen) else all_seen))


def _legal_start(game: Game, seen: Position, line: Line) -> Line:
    """The line as far as it can be known. Raises IllegalMoveError if that is not legal."""
    for count, move in enumerate(line, 1):
        before, seen = seen, game.apply(seen, move)
        if shows_unknown(game, before, seen):
            return line[:count]
    return line


def _explained(game: Game, seen: Position, line: list[Move], chance: float) -> Advice:
    if not line:
        return Advice((), chance)
    last = line[-1]
    before = played(game, seen, line[:-1])
    after = game.apply_unchecked(before, last)
    if game.is_won(after):
        return Advice(tuple(line), 1.0, Aim.WIN)
    if last in STOCK_MOVES:
        return Advice(tuple(line), chance, Aim.SEE_STOCK)
    is_claimed = game.home.claims(last)
    is_home = is_claimed or after.cards_home > before.cards_home
    aim = Aim.TURN_UP if shows_unknown(game, before, after) else Aim.HOME if is_home else Aim.FREE
    lifted = 1 if is_claimed else last.size
    return Advice(tuple(line), chance, aim, before.cards_at(last.source)[-lifted], last.source)
