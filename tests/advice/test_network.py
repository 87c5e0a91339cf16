"""The packed arithmetic, against the plain kind."""

from array import array
from base64 import b64encode
from math import exp
from random import Random

import pytest

from patience.engines.advice import SURE
from patience.engines.network import WIDTH, Network, rectified

ROWS, TABLE_ROWS = 6, 2


@pytest.mark.parametrize("seed", range(5))
def test_long_integers_give_what_lists_of_numbers_give(seed):
    random = Random(seed)
    weights = [random.randint(-40, 40) for _ in range((ROWS + WIDTH + TABLE_ROWS + 1) * WIDTH)]
    network = Network(b64encode(array("b", weights)).decode(), ROWS)
    packed = rectified(sum(network.rows[:3])) + rectified(sum(network.rows[3:]))

    rows = [[w / 64 for w in weights[at : at + WIDTH]] for at in range(0, len(weights), WIDTH)]
    mixing, (table, _, output) = rows[ROWS : ROWS + WIDTH], rows[ROWS + WIDTH :]
    pooled = [
        sum(max(0, sum(row[unit] for row in part)) for part in (rows[:3], rows[3:ROWS])) / 8
        for unit in range(WIDTH)
    ]
    second = [
        max(0, table[unit] + sum(pooled[at] * mixing[at][unit] for at in range(WIDTH)))
        for unit in range(WIDTH)
    ]
    log_odds = sum(second[unit] * output[unit] for unit in range(WIDTH))
    expected = SURE / (1 + exp(-log_odds))
    assert network.chance(network.mixed(packed) + network.table_rows[0]) == pytest.approx(
        expected, abs=1
    )
