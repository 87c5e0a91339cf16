"""The adviser for any game: a simulated player tries each promising line in many worlds."""

from __future__ import annotations

from collections.abc import Sequence
from math import exp, log
from operator import mul
from random import Random

from patience.engines.advice import SURE
from patience.engines.families import Family, Player, family_of
from patience.engines.general.piles import can_pack
from patience.engines.general.player import looks
from patience.engines.seen import (
    any_progress,
    cards_left,
    lines_from,
    played,
    worlds,
)
from patience.engines.work import Line, Work
from patience.rules.cards import DECK, UNKNOWN
from patience.rules.game import Game
from patience.rules.position import Position

MARGIN = SURE // 25

# By `Game.tuned_as`: the weights of `evidence` that make the chances true.
CALIBRATIONS: dict[str, tuple[float, ...]] = {
    "canfield": (-0.02, 0.6, -1.0, 0.02),
    "forty-thieves": (1.3, 0.72, -0.7, -0.14),
    "golf": (-0.39, 2.04, 1.48, -0.54),
    "pyramid": (3.46, 1.23, -3.33, -0.56),
    "scorpion": (-0.39, 0.7, 0.64, 0.81),
    "tripeaks": (-0.27, 1.36, -0.12, -1.03),
    "yukon": (-0.06, 1.12, 1.85, -0.34),
}

_SLICE = 40  # positions between pauses
_POSITIONS, _MOST_POSITIONS = 200, 5_000  # searched for lines, and when none has been found
_CHOICES = 5
_MOVE = 5  # the cost of each move of a line
_MOVES, _QUICK_MOVES = 4_000, 600  # played in all the worlds together
_FEWEST_WORLDS, _MOST_WORLDS = 4, 48
_LEAST = 0.002  # keeps the odds finite


def choose(game: Game, seen: Position) -> Work[tuple[Line, int]]:
    exits, count = [], 0
    is_judged = family_of(game) is Family.GENERAL and can_pack(game, seen)

    def cost(line: Line, after: Position) -> int:
        return looks(game, after) + _MOVE * len(line) if is_judged else len(line)

    for count, (line, after, is_exit) in enumerate(lines_from(game, seen, cost), 1):
        if is_exit and game.is_won(after):
            return line, SURE
        if is_exit:
            left = 0 if is_judged else cards_left(game, after) + after.cards_hidden
            exits.append((left, cost(line, after), line))
        if count >= (_POSITIONS if exits else _MOST_POSITIONS):
            break
        if not count % _SLICE:
            yield
    lines = [line for _, _, line in sorted(exits)[:_CHOICES]]
    if not lines:
        may_be_further = count >= _MOST_POSITIONS
        if not (may_be_further and (progress := (yield from any_progress(game, seen)))):
            return (), 0
        lines = [progress]
    samples = yield from weigh(game, seen, lines, is_quick=len(lines) == 1)
    best = max(samples, key=sum)
    return lines[samples.index(best)], sum(best) // len(best)


def weigh(
    game: Game, seen: Position, lines: Sequence[Line], is_quick: bool
) -> Work[list[list[int]]]:
    samples: list[list[int]] = [[] for _ in lines]
    players: dict[int, Player] = {}
    moves_left = _QUICK_MOVES if is_quick else _MOVES
    # The adviser plays better than the casual player, and the more is left, the more that tells.
    near_miss = SURE * min(sum(map(len, seen.columns)) + len(seen.stock), len(game.deck))
    near_miss //= len(game.deck)
    random = Random()
    for count, world in enumerate(worlds(game, seen), 1):
        for index, line in enumerate(lines):
            random.seed(count)
            after = played(game, world, line)
            if index not in players:
                players[index] = family_of(game).player(game, after)
            short, cost = yield from players[index].play_out(after, random)
            samples[index].append(near_miss * 2**short // 3**short if short else SURE)
            moves_left -= cost
        if count == _MOST_WORLDS or (count >= _FEWEST_WORLDS and moves_left < 0):
            break
    return [_calibrated(game, seen, chances) for chances in samples]


def _calibrated(game: Game, seen: Position, chances: list[int]) -> list[int]:
    """Moved together, so that their mean is the adviser's chance and their scatter stays."""
    calibration = CALIBRATIONS.get(game.tuned_as)
    if calibration is None or min(chances) == SURE:
        return chances
    mean = sum(chances) // len(chances)
    log_odds = sum(map(mul, calibration, evidence(seen, mean / SURE)))
    shift = round(SURE / (1 + exp(-log_odds))) - mean
    return [chance + shift for chance in chances]


def evidence(seen: Position, mean: float) -> tuple[float, ...]:
    """What a calibration weighs, given the mean of the casual player's results."""
    log_odds = log((mean + _LEAST) / (1 - mean + _LEAST))
    unknown = list(seen.cards_in_play()).count(UNKNOWN) / len(DECK)
    return 1, log_odds, unknown, unknown * log_odds
