"""The adviser's answers: a line to play, and how some moves compare by the cards in view."""

from __future__ import annotations

from collections.abc import Sequence
from enum import Enum
from math import isqrt
from typing import NamedTuple

from patience.engines.work import Line
from patience.rules.cards import Card
from patience.rules.notation import Move

# Inside the adviser a chance is a whole number of millionths, which every machine adds up alike.
SURE = 1_000_000

# A clear gap, over and above the noise, is this much chance, or this share of the best chance.
_CLEAR_GAP, _CLEAR_SHARE = 0.08, 0.4
_HARD_TO_FIND = 0.75  # the share of the other moves that must be mistakes


class Aim(Enum):
    """What a piece of advice is for. Its last move does it."""

    NOTHING = "nothing"  # the game is won, or nothing useful was found
    WIN = "win"  # the line wins the game
    TURN_UP = "turn up"  # `card` leaves `pile`, which shows a card not yet seen
    SEE_STOCK = "see stock"  # the stock is drawn, or turned over, to find out its cards
    HOME = "home"  # `card` goes home from `pile`
    FREE = "free"  # `card` leaves `pile` for another


class Advice(NamedTuple):
    moves: tuple[Move, ...]  # to be played whole before asking again
    chance: float  # an estimate, of winning by following the adviser
    aim: Aim = Aim.NOTHING
    card: Card | None = None  # the card that the last move picks up
    pile: str | None = None  # where it lies then


class Grade(Enum):
    SOUND = "sound"  # as good as any: if it lost the game, that was unlucky
    DOUBTFUL = "doubtful"  # another looked better, but not clearly
    MISTAKE = "mistake"  # the cards in view clearly favoured another


class Estimate(NamedTuple):
    moves: tuple[Move, ...]
    chance: float  # after the moves
    gap: float  # by which it trails the best
    noise: float  # a gap this small may be the adviser's own error

    @property
    def grade(self) -> Grade:
        if self.gap <= self.noise:
            return Grade.SOUND
        clear = min(_CLEAR_GAP, _CLEAR_SHARE * (self.chance + self.gap))
        return Grade.MISTAKE if self.gap >= self.noise + clear else Grade.DOUBTFUL


class Appraisal(NamedTuple):
    estimates: tuple[Estimate, ...]  # in the order in which the moves were given

    @property
    def best(self) -> Estimate:
        """Of equals, the first."""
        return min(self.estimates, key=lambda estimate: estimate.gap)

    def of(self, *moves: Move) -> Estimate:
        """The estimate for a move, or a line, that was given."""
        return next(estimate for estimate in self.estimates if estimate.moves == moves)

    def is_hard_to_find(self, *moves: Move) -> bool:
        """Is it sound where there were several other choices, and nearly all were mistakes?"""
        others = [estimate.grade for estimate in self.estimates if estimate.moves != moves]
        mistakes = others.count(Grade.MISTAKE)
        is_rare = mistakes >= max(2, _HARD_TO_FIND * len(others))
        return is_rare and self.of(*moves).grade is Grade.SOUND


def compared(lines: Sequence[Line], samples: list[list[int]], margin: int) -> Appraisal:
    """Compares each line with the best, world by world, since they share their luck."""
    best = max(samples, key=sum)
    count = len(best)
    estimates = []
    for line, chances in zip(lines, samples, strict=True):
        gaps = [high - chance for high, chance in zip(best, chances, strict=True)]
        scatter = count * sum(gap * gap for gap in gaps) - sum(gaps) ** 2
        error = isqrt(scatter // (count * count * max(1, count - 1)))
        whole = count * SURE
        noise = (margin + 2 * error) / SURE
        estimates.append(Estimate(tuple(line), sum(chances) / whole, sum(gaps) / whole, noise))
    return Appraisal(tuple(estimates))
