"""A small fitted network that estimates the chance of winning, in whole numbers.

Each part of a position, a card or a column, adds up some rows of weights and keeps what is above
zero. The sum of the parts is mixed into a second layer, along with rows for the whole table.

A row is one long integer with a 32-bit lane for each unit, so adding rows takes one addition.
"""

from __future__ import annotations

from binascii import a2b_base64
from math import exp
from operator import mul
from struct import Struct

from patience.engines.advice import SURE

WIDTH = 32  # units in each layer

_LANES = Struct(f"<{WIDTH}I")
_SIGNS = sum(1 << 32 * lane + 31 for lane in range(WIDTH))
_UNIT = 64  # a weight is a signed byte, in 64ths
_POOLED_UNIT = 8 * _UNIT  # the sum of the parts counts an eighth


class Network:
    def __init__(self, text: str, row_count: int) -> None:
        """`text` is base 64: the parts' rows, the mixing rows, the table's rows, the output."""
        weights = memoryview(a2b_base64(text)).cast("b").tolist()
        *rows, self._output = (weights[at : at + WIDTH] for at in range(0, len(weights), WIDTH))
        packed = [sum(weight << 32 * lane for lane, weight in enumerate(row)) for row in rows]
        self.rows = packed[:row_count]
        self._mixing = packed[row_count : row_count + WIDTH]
        self.table_rows = [row * _POOLED_UNIT for row in packed[row_count + WIDTH :]]

    def mixed(self, parts: int) -> int:
        """What a `rectified` part, or a sum of them, adds to the second layer."""
        return sum(map(mul, _lanes(parts), self._mixing))

    def chance(self, total: int) -> int:
        """From the sum of the `mixed` parts and the table's rows."""
        second = _lanes(rectified(total))
        log_odds = sum(map(mul, second, self._output)) / (_POOLED_UNIT * _UNIT * _UNIT)
        return round(SURE / (1 + exp(min(-log_odds, 30))))


def rectified(row: int) -> int:
    """With zero in place of each negative lane."""
    row += _SIGNS
    positive = row & _SIGNS
    return row & positive - (positive >> 31)


def _lanes(row: int) -> tuple[int, ...]:
    return _LANES.unpack(row.to_bytes(_LANES.size, "little"))
