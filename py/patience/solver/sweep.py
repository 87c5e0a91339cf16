"""The order in which a search of a game that only ever loses cards opens its positions."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import heappop

NUMBER_BITS = 32
NUMBER_MASK = (1 << NUMBER_BITS) - 1


def sweep(queues: list[list[int]]) -> Iterator[int]:
    """The best node of each queue in turn, from the last queue to the first, until all are empty.

    There is a queue for each number of cards left, so like is compared with like, and each sweep
    is a fresh dive for the win. A queue is a heap of `(cost << NUMBER_BITS) - node's number`.
    """
    while any(queues):
        for queue in reversed(queues):
            if queue:
                yield -heappop(queue) & NUMBER_MASK
