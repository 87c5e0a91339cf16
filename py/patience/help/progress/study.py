"""Grades a sample of one game's decisions by the cards that were in view. It runs in the worker."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from patience.engines.advice import Grade
from patience.engines.adviser import appraise_steps
from patience.engines.seen import as_seen, has_unknown
from patience.engines.solver import solving
from patience.engines.work import Line, Verdict, Work
from patience.help.principles import broken
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import STOCK, STOCK_MOVES, Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move

# Decisions of one game, which keeps its study to a few seconds. Clearing games are quick to weigh.
_SAMPLE, _CLEARING_SAMPLE = 16, 40
_LIMIT = 1_500  # positions for each search


class Lapse(NamedTuple):
    """A decision that was not sound."""

    number: int  # of moves before it
    cost: int  # in points of chance
    principle: str  # the id of the one that it broke, if any
    better: Line  # each a sound move, if the mistake shows on the table and so makes a drill


class Study(NamedTuple):
    decisions: int  # those sampled in which some choice was not sound
    sound: int
    lapses: tuple[Lapse, ...]


class _Mark(NamedTuple):
    grade: Grade | None  # None if a search could not tell
    cost: float


def study(game: Game, start: Position, moves: Line) -> Work[Study]:
    positions = game.replay(start, moves)
    losing = yield from _losing_move(game, positions)
    # With every card in view, a lost game has no better and worse moves left.
    end = len(moves) if losing is None or game.has_unseen_cards else losing + 1
    most = _SAMPLE if game.foundations else _CLEARING_SAMPLE
    sample = _evenly(_choices_met(game, positions, moves[:end]), most)
    decisions, sound, lapses = 0, 0, []
    # The move that lost is always looked at, but to count it would let luck into the figures.
    for index in sorted({*sample} if losing is None else {*sample, losing}):
        seen, move = as_seen(game, positions[: index + 1]), moves[index]
        marks = yield from _marks(game, seen, move)
        grades, made = {mark.grade for mark in marks.values()}, marks[move]
        if not (made.grade and Grade.SOUND in grades and grades & {Grade.DOUBTFUL, Grade.MISTAKE}):
            continue
        decisions += index in sample
        sound += index in sample and made.grade is Grade.SOUND
        if made.grade is not Grade.SOUND:
            lapses.append((yield from _lapse(game, seen, index, move, marks)))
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
        options = _options(game, position, move)
        offer = position.columns, position.waste[-1:] if len(options) > 2 else (), *options
        if len(options) > 1 and move != safe_home_move(game, position) and offer not in passed:
            indexes.append(index)
        if move in STOCK_MOVES:
            passed.add(offer)
    return indexes


def _evenly(indexes: list[int], most: int) -> list[int]:
    count = min(most, len(indexes))
    return [indexes[len(indexes) * (step + 1) // count - 1] for step in range(count)]


def _options(game: Game, position: Position, made: Move) -> list[Move]:
    """The move that was made, and one of each other kind. Few players weigh taking a card back."""
    reached = {likeness(game, at) for at in (position, game.apply_unchecked(position, made))}
    options = [made]
    for move in game.moves(position):
        key = likeness(game, game.apply_unchecked(position, move))
        if key not in reached and move.source not in game.foundations:
            reached.add(key)
            options.append(move)
    return options


def _marks(game: Game, seen: Position, made: Move) -> Work[dict[Move, _Mark]]:
    options = _options(game, seen, made)
    if has_unknown(seen):
        estimates = (yield from appraise_steps(game, seen, options)).estimates
        return {it.moves[0]: _Mark(it.grade, it.gap) for it in estimates}
    marks = {Verdict.WINNABLE: _Mark(Grade.SOUND, 0), Verdict.UNWINNABLE: _Mark(Grade.MISTAKE, 1)}
    found = {}
    for move in options:
        verdict = (yield from solving(game, game.apply_unchecked(seen, move), _LIMIT)).verdict
        found[move] = marks.get(verdict, _Mark(None, 0))
        yield
    return found


def _lapse(
    game: Game, seen: Position, index: int, move: Move, marks: dict[Move, _Mark]
) -> Work[Lapse]:
    sound = [other for other, mark in marks.items() if mark.grade is Grade.SOUND]
    breach = next(filter(None, (broken(game, seen, move, [other]) for other in sound)), None)
    lapse = Lapse(index, round(100 * marks[move].cost), breach.principle.id if breach else "", ())
    if marks[move].grade is not Grade.MISTAKE:
        return lapse
    if (fresh := at_first_sight(game, seen)) != seen:
        marks = yield from _marks(game, fresh, move)
    if marks[move].grade is not Grade.MISTAKE:
        return lapse
    return lapse._replace(better=tuple(m for m, mark in marks.items() if mark.grade is Grade.SOUND))


def at_first_sight(game: Game, position: Position) -> Position:
    """As it looks to someone who has not played up to it, and so remembers no card of the stock."""
    seen, unseen = as_seen(game, [position]), game.hidden_at(position, STOCK)
    stock = position.stock[: len(position.stock) - unseen] + (UNKNOWN,) * unseen
    return seen._replace(stock=stock, waste=(UNKNOWN,) * len(seen.waste[:-1]) + seen.waste[-1:])
