"""The packed arithmetic, against the plain kind."""

from array import array
from base64 import b64encode
from math import exp
from operator import mul
from random import Random

import pytest

from patience.engines.advice import SURE
from patience.engines.network import MOST_ROWS, SECOND_WIDTH, Network

ROWS = 6


def network_of(rows, mixing, table, output):
    weights = [weight for row in (*rows, *mixing, table, output) for weight in row]
    return Network(b64encode(array("b", weights)).decode(), len(rows), len(mixing))


@pytest.mark.parametrize(("width", "part_count"), [(32, 1), (32, 10), (64, 13), (64, 52)])
@pytest.mark.parametrize("seed", range(5))
def test_long_integers_give_what_lists_of_numbers_give(seed, width, part_count):
    random = Random(seed)

    def weights(count, length, largest):
        return [[random.randint(-largest, largest) for _ in range(length)] for _ in range(count)]

    rows, mixing = weights(ROWS, width, 40), weights(width, SECOND_WIDTH, 9)
    table, output = weights(2, SECOND_WIDTH, 30)
    parts = [random.choices(range(ROWS), k=3) for _ in range(part_count)]
    network = network_of(rows, mixing, table, output)
    mixed = network.mixed([sum(network.rows[row] for row in part) for part in parts])

    pooled = [
        sum(max(0, sum(rows[row][unit] for row in part)) for part in parts) / 64 / 8
        for unit in range(width)
    ]
    second = [
        max(0, table[unit] + sum(pooled[at] * mixing[at][unit] for at in range(width))) / 64
        for unit in range(SECOND_WIDTH)
    ]
    expected = SURE / (1 + exp(-sum(map(mul, second, output)) / 64))
    assert network.chance(mixed + network.table_rows[0]) == pytest.approx(expected, abs=1)


def test_the_largest_weights_do_not_spill_from_lane_to_lane():
    mixing = [[unit % 3] + [0] * (SECOND_WIDTH - 1) for unit in range(64)]
    network = network_of([[127, -127] * 32], mixing, [0] * SECOND_WIDTH, [0] * SECOND_WIDTH)
    pooled = 52 * MOST_ROWS * 127
    expected = sum(pooled * row[0] for row in mixing[::2])
    assert network.mixed([MOST_ROWS * network.rows[0]] * 52) == expected
