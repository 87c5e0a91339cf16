"""The adviser: advice that does not peek, as it is handed only what the player has seen."""

from __future__ import annotations

from collections.abc import Sequence

from patience.engines.advice import SURE, Advice, Aim, Appraisal, compared
from patience.engines.families import family_of
from patience.engines.seen import (
    any_progress,
    has_unknown,
    has_unknown_in_view,
    played,
    until_shown,
)
from patience.engines.solver import DEFAULT_LIMIT, solving
from patience.engines.work import Line, Verdict, Work
from patience.errors import PatienceError
from patience.rules.game import Game
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.position import Position
from patience.words import say

_WEIGHING_LIMIT, _QUICK_LIMIT = 10_000, 3_000


def advise_steps(game: Game, seen: Position) -> Work[Advice]:
    """The best play from what has been seen, as far as the first unknown card that it shows."""
    _check(game, seen)
    if game.is_won(seen):
        return Advice((), 1.0)
    line: Line
    if has_unknown(seen):
        line, chance = yield from family_of(game).adviser().choose(game, seen)
    else:
        solution = yield from solving(game, seen, DEFAULT_LIMIT)
        line, chance = solution.moves, SURE if solution.verdict is Verdict.WINNABLE else 0
    line = line or (yield from any_progress(game, seen))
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
    samples = yield from _weigh(game, seen, known, is_quick=False)
    return compared(lines, samples, family_of(game).adviser().MARGIN if has_unknown(seen) else 0)


def chance_steps(game: Game, seen: Position) -> Work[float]:
    """A quick estimate of the chance, for charting a whole game."""
    _check(game, seen)
    (chances,) = yield from _weigh(game, seen, [()], is_quick=True)
    return sum(chances) / (len(chances) * SURE)


def _check(game: Game, seen: Position) -> None:
    game.check(seen)
    if has_unknown_in_view(game, seen):
        raise PatienceError(say("A card that lies face up is given as unseen (??): name it first."))


def _legal_start(game: Game, seen: Position, line: Line) -> Line:
    """The line as far as it can be known. Raises IllegalMoveError if that is not legal."""
    for count, move in enumerate(line, 1):
        seen = game.apply(seen, move)
        if has_unknown_in_view(game, seen):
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
    aim = Aim.TURN_UP if has_unknown_in_view(game, after) else Aim.HOME if is_home else Aim.FREE
    lifted = 1 if is_claimed else last.size
    return Advice(tuple(line), chance, aim, before.cards_at(last.source)[-lifted], last.source)


def _weigh(
    game: Game, seen: Position, lines: Sequence[Line], is_quick: bool
) -> Work[list[list[int]]]:
    """For each line, samples of the chance after it. With every card seen, the solver gives two,
    which differ if it is undecided: no gap is then clear of the noise.
    """
    if has_unknown(seen):
        return (yield from family_of(game).adviser().weigh(game, seen, lines, is_quick))
    samples = []
    for line in lines:
        limit = _QUICK_LIMIT if is_quick else _WEIGHING_LIMIT
        verdict = (yield from solving(game, played(game, seen, line), limit)).verdict
        at_least = SURE if verdict is Verdict.WINNABLE else 0
        samples.append([at_least, 0 if verdict is Verdict.UNWINNABLE else SURE])
        yield
    return samples
