"""Grades a sample of one game's decisions by the cards that were in view. It runs in the worker."""

from __future__ import annotations

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from patience.engines.advice import Grade
from patience.engines.adviser import appraise_steps
from patience.engines.general.piles import can_pack
from patience.engines.general.player import looks
from patience.engines.seen import as_seen, has_unknown, until_shown
from patience.engines.solver import solving
from patience.engines.work import Line, Verdict, Work
from patience.help.principles import broken, principles_of, slip_of
from patience.help.principles.view import View
from patience.help.progress.study import Lapse, Study, at_first_sight, options_at
from patience.rules.game import Game
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move

_SAMPLE = 40  # choices of one game, which keeps its study to a few seconds
_LIMIT, _DRILL_LIMIT = 1_500, 10_000  # positions for each search
_SEQUEL = 12  # the player's own moves, which may show what the first of them was for
_SLACK = 0.01  # of a chance, by which two of the adviser's estimates are as good as equal

# In the units of `looks`: a move's cost, a gap that is clear, and one that stands for a whole game.
_MOVE, _CLEAR, _WHOLE = 60, 300, 4_000


class _Mark(NamedTuple):
    grade: Grade
    gap: float  # the chance by which it trails the best
    slack: float = 0  # the part of that which stands for nothing


_Marks = dict[Move, _Mark]  # without the moves that a search could not decide
_PROVED = {Verdict.WINNABLE: _Mark(Grade.SOUND, 0), Verdict.UNWINNABLE: _Mark(Grade.MISTAKE, 1)}


def study(game: Game, start: Position, moves: Line) -> Work[Study]:
    positions = game.replay(start, moves)
    losing = yield from _losing_move(game, positions)
    sample = _evenly(_choices_met(game, positions, moves), _SAMPLE)
    decisions, sound, lapses = 0, 0, []
    # The move that lost is always looked at, but to count it would let luck into the figures.
    for index in sorted({*sample} if losing is None else {*sample, losing}):
        seen, move = as_seen(game, positions[: index + 1]), moves[index]
        sequel = moves[index : index + _SEQUEL]
        # In an open game nearly every move keeps the win, or none does: a proof tells few apart.
        if game.has_unseen_cards or index == losing or not can_pack(game, seen):
            marks = yield from _marks(game, seen, sequel)
        else:
            marks = _marks_by_looks(game, seen, sequel)
        if index == losing and not marks:  # the wins that it threw away may be hard to find
            marks = yield from _marks(game, seen, sequel, _DRILL_LIMIT)
        unsound = _unsound(game, seen, marks)
        yield
        if move in unsound:
            decisions += index in sample
            lapses.append((yield from _lapse(game, seen, index, move, marks)))
        elif index in sample and move in marks and unsound.difference(STOCK_MOVES):
            decisions, sound = decisions + 1, sound + 1
    return Study(decisions, sound, tuple(lapses))


def _losing_move(game: Game, positions: Sequence[Position]) -> Work[int | None]:
    """The index of the first move after which a short search proves the game lost."""
    low, high = -1, len(positions)
    while high - low > 1:
        middle = high - 1 if high == len(positions) else (low + high) // 2
        verdict = (yield from solving(game, positions[middle], _LIMIT)).verdict
        low, high = (low, middle) if verdict is Verdict.UNWINNABLE else (middle, high)
    return high - 1 if 0 < high < len(positions) else None


def _choices_met(game: Game, positions: Sequence[Position], moves: Line) -> list[int]:
    """Where there was more than one thing to do. Passing over the same moves again is no choice."""
    indexes, passed = [], set[object]()
    for index, (position, move) in enumerate(zip(positions, moves, strict=False)):
        options = options_at(game, position, move)
        offer = position.columns, position.waste[-1:] if len(options) > 2 else (), *options
        if len(options) > 1 and move != safe_home_move(game, position) and offer not in passed:
            indexes.append(index)
        if move in STOCK_MOVES:
            passed.add(offer)
    return indexes


def _evenly(indexes: list[int], most: int) -> list[int]:
    count = min(most, len(indexes))
    return [indexes[len(indexes) * (2 * step + 1) // (2 * count)] for step in range(count)]


def _marks(game: Game, seen: Position, sequel: Line, limit: int = _LIMIT) -> Work[_Marks]:
    """Of the first move of `sequel` and the others: by the adviser, or by proof if all is seen."""
    options, marks = options_at(game, seen, sequel[0]), _Marks()
    if has_unknown(seen):
        lines = dict.fromkeys([*zip(options), tuple(until_shown(game, seen, sequel))])
        appraisal = yield from appraise_steps(game, seen, list(lines))
        for estimate in sorted(appraisal.estimates, key=lambda it: it.gap):
            marks.setdefault(
                estimate.moves[0], _Mark(estimate.grade, estimate.gap, _SLACK * estimate.chance)
            )
        return marks
    for move in options:
        verdict = (yield from solving(game, game.apply_unchecked(seen, move), limit)).verdict
        if verdict in _PROVED:
            marks[move] = _PROVED[verdict]
        yield
    is_lost = _PROVED[Verdict.WINNABLE] not in marks.values()
    return {} if is_lost else marks


def _marks_by_looks(game: Game, position: Position, sequel: Line) -> _Marks:
    """By how near to a win each move looks. That is never enough to call one a mistake."""
    options = options_at(game, position, sequel[0])
    costs = {move: looks(game, game.apply_unchecked(position, move)) for move in options}
    reached = enumerate(game.replay(position, sequel)[1:])
    costs[sequel[0]] = min(looks(game, later) + _MOVE * count for count, later in reached)
    gaps = {move: cost - min(costs.values()) for move, cost in costs.items()}
    return {
        move: _Mark(Grade.DOUBTFUL if gap > _CLEAR else Grade.SOUND, gap / _WHOLE)
        for move, gap in gaps.items()
    }


def _unsound(game: Game, seen: Position, marks: _Marks) -> set[Move]:
    """Those that are worse beyond the noise, or trail a move that keeps the principles better.

    Alone, a small gap may be the adviser's error, and a breach may be right.
    """
    view, principles = View(game, seen, game.moves(seen)), principles_of(game)
    breaks = {move: [bool(slip_of(it, view, move)) for it in principles] for move in marks}
    return {
        move
        for move, (grade, gap, slack) in marks.items()
        if grade is not Grade.SOUND
        or any(breaks[other] < breaks[move] and marks[other].gap < gap - slack for other in marks)
    }


def _lapse(game: Game, seen: Position, index: int, move: Move, marks: _Marks) -> Work[Lapse]:
    better = sorted(
        (it for it in marks if marks[it].gap < marks[move].gap), key=lambda it: marks[it].gap
    )
    breach = next(filter(None, (broken(game, seen, move, [other]) for other in better)), None)
    lapse = Lapse(index, ceil(100 * marks[move].gap), breach.principle.id if breach else "", ())
    if marks[move].grade is not Grade.MISTAKE:
        return lapse
    # A drill has a verdict on every try, and is met with no memory of the stock.
    fresh, count = at_first_sight(game, seen), len(options_at(game, seen, move))
    if has_unknown(fresh) or len(marks) < count:
        marks = yield from _marks(game, fresh, (move,), _DRILL_LIMIT)
    if len(marks) < count or marks[move].grade is not Grade.MISTAKE:
        return lapse
    return lapse._replace(better=tuple(m for m, mark in marks.items() if mark.grade is Grade.SOUND))
