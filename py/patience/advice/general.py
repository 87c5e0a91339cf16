"""The model for any game: a plain blind player tries each promising line in many worlds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from random import Random

from patience.advice.lines import lines_from
from patience.advice.model import SURE, Line, Work
from patience.advice.seen import played
from patience.advice.worlds import worlds
from patience.rules.game import Game
from patience.rules.notation import PILE_INDEX, RECYCLE, STOCK_MOVES, Move
from patience.rules.position import Position
from patience.rules.values.winning import Winning

MARGIN = SURE // 25

_SLICE = 40  # positions between pauses
_POSITIONS, _MOST_POSITIONS = 200, 5_000  # searched for lines, and when none has been found
_CHOICES = 5
_MOVES, _QUICK_MOVES = 4_000, 600  # played in all the worlds together
_FEWEST_WORLDS, _MOST_WORLDS = 4, 48
_LONGEST_GAME = 300


def choose(game: Game, seen: Position) -> Work[tuple[Line, int]]:
    exits = []
    for count, (line, after, is_exit) in enumerate(lines_from(game, seen), 1):
        if is_exit and game.is_won(after):
            return line, SURE
        if is_exit:
            exits.append((_cards_left(game, after) + sum(after.hidden), len(line), line))
        if count >= (_POSITIONS if exits else _MOST_POSITIONS):
            break
        if not count % _SLICE:
            yield
    lines = [line for _, _, line in sorted(exits)[:_CHOICES]]
    if not lines:
        return (), 0
    samples = yield from weigh(game, seen, lines, is_quick=len(lines) == 1)
    best = max(samples, key=sum)
    return lines[samples.index(best)], sum(best) // len(best)


def weigh(
    game: Game, seen: Position, lines: Sequence[Line], is_quick: bool
) -> Work[list[list[int]]]:
    samples: list[list[int]] = [[] for _ in lines]
    moves_left = _QUICK_MOVES if is_quick else _MOVES
    # The adviser plays better than the blind player, and the more is left, the more that tells.
    near_miss = SURE * min(sum(map(len, seen.columns)) + len(seen.stock), len(game.deck))
    near_miss //= len(game.deck)
    for count, world in enumerate(worlds(game, seen), 1):
        for line, chances in zip(lines, samples, strict=True):
            start = played(game, world, line)
            end, length = yield from _played_blind(game, start, Random(count).random)
            short = _cards_short(game, end)
            chances.append(near_miss * 2**short // 3**short if short else SURE)
            moves_left -= length
        if count == _MOST_WORLDS or (count >= _FEWEST_WORLDS and moves_left < 0):
            break
    return samples


def _played_blind(
    game: Game, position: Position, fraction: Callable[[], float]
) -> Work[tuple[Position, int]]:
    """Where the blind player stops, and after how many moves."""
    is_idle = False  # nothing has been played since the last recycle
    for length in range(_LONGEST_GAME):
        if not length % _SLICE:
            yield
        urges = [(_urge(game, position, move) + fraction(), move) for move in game.moves(position)]
        urge, move = max(urges, default=(0, RECYCLE))
        if urge < 1 or (is_idle and move == RECYCLE) or game.is_won(position):
            break
        is_idle = move == RECYCLE or (is_idle and move in STOCK_MOVES)
        position = game.apply_unchecked(position, move)
    return position, length


def _urge(game: Game, position: Position, move: Move) -> int:
    """How much the blind player likes a move: not at all if it could simply be taken back."""
    if move in STOCK_MOVES:
        return 1
    if game.home.claims(move):
        return 4 if move.source in game.tableau else 3
    if move.source not in game.tableau:
        return 0 if move.source in game.foundations else 2
    column, hidden = position.cards_at(move.source), position.hidden[PILE_INDEX[move.source]]
    left = len(column) - move.size
    if not left:
        return 2 if position.cards_at(move.target) else 0
    if left == hidden:
        return 5 + hidden
    return 0 if game.builds_on(column[left], column[left - 1]) else 2


def _cards_left(game: Game, position: Position) -> int:
    if game.winning is Winning.TABLE_CLEAR:
        return sum(map(len, position.columns))
    return len(game.deck) - position.cards_home


def _cards_short(game: Game, end: Position) -> int:
    """By how much a game was lost. Face-up cards in the columns would follow the others home."""
    left = _cards_left(game, end)
    if left and game.winning is Winning.ALL_HOME:
        return 1 + sum(end.hidden) + (len(end.stock) + len(end.waste)) // 2
    return left
