"""A small fitted network that estimates the chance of winning, in whole numbers.

Each part of a position, a card or a column, adds up some rows of weights and keeps what is above
zero. The sum of the parts is mixed into a second layer, along with rows for the whole table.

A row is one long integer with a lane for each unit, so adding rows takes one addition.
"""

from __future__ import annotations

from binascii import a2b_base64
from collections.abc import Sequence
from itertools import islice
from math import exp
from operator import mul
from struct import unpack

from patience.engines.advice import SURE

SECOND_WIDTH = 32  # units in the second layer
MOST_ROWS = 43  # that a part may add up

_NARROW, _WIDE = 16, 32  # bits in a lane of the first layer, and of the second
_UNIT = 64  # a weight is a signed byte, in 64ths
_POOLED_UNIT = 8 * _UNIT  # the sum of the parts counts an eighth
_GROUP = 2**_NARROW // (127 * MOST_ROWS)  # parts whose sum cannot overflow a narrow lane


class Network:
    def __init__(self, text: str, row_count: int, width: int) -> None:
        """`text` is base 64: the parts' rows, the mixing rows, the table's rows, the output."""
        weights = memoryview(a2b_base64(text)).cast("b").tolist()
        first, second = iter(weights), range(row_count * width, len(weights), SECOND_WIDTH)
        self.rows = [_packed(list(islice(first, width)), _NARROW) for _ in range(row_count)]
        *rows, self._output = (weights[at : at + SECOND_WIDTH] for at in second)
        packed = [_packed(row, _WIDE) for row in rows]
        self._mixing = packed[0:width:2] + packed[1:width:2]
        self.table_rows = [row * _POOLED_UNIT for row in packed[width:]]
        self._width = width
        self._signs = _packed([1 << _NARROW - 1] * width, _NARROW)
        self._even_lanes = _packed([2**_NARROW - 1] * (width // 2), _WIDE)

    def mixed(self, parts: Sequence[int]) -> int:
        """What parts, each a sum of `rows`, add to the second layer."""
        even = odd = 0
        for start in range(0, len(parts), _GROUP):
            total = _sum_rectified(parts[start : start + _GROUP], self._signs, _NARROW)
            even += total & self._even_lanes
            odd += total >> _NARROW & self._even_lanes
        pooled = _lanes(odd << _NARROW * self._width | even, self._width)
        return sum(map(mul, pooled, self._mixing))

    def chance(self, total: int) -> int:
        """From the sum of the `mixed` parts and the table's rows."""
        second = _lanes(_sum_rectified([total], _SECOND_SIGNS, _WIDE), SECOND_WIDTH)
        log_odds = sum(map(mul, second, self._output)) / (_POOLED_UNIT * _UNIT * _UNIT)
        return round(SURE / (1 + exp(min(-log_odds, 30))))


def _packed(lanes: list[int], bits: int) -> int:
    return sum(value << bits * lane for lane, value in enumerate(lanes))


def _sum_rectified(rows: Sequence[int], signs: int, bits: int) -> int:
    """With zero in place of each negative lane."""
    total, sign_bit = 0, bits - 1
    for row in rows:
        positive = (raised := row + signs) & signs
        total += raised & positive - (positive >> sign_bit)
    return total


def _lanes(row: int, count: int) -> tuple[int, ...]:
    return unpack(f"<{count}I", row.to_bytes(count * _WIDE // 8, "little"))


_SECOND_SIGNS = _packed([1 << _WIDE - 1] * SECOND_WIDTH, _WIDE)
