"""FIRST..LAST."""

from __future__ import annotations

from collections.abc import Iterator

from patience.errors import PatienceError
from patience.games import SiteGame
from patience.rules.shuffle import Deal, numbered, split_deal


class DealRange:
    """It may hold more deals than `len` can count."""

    def __init__(self, game: SiteGame, text: str) -> None:
        ends = text.split("..", 1)
        for end in ends:
            game.deal_named(end)
        (prefix, first), (last_prefix, last) = map(split_deal, ends)
        if last_prefix and not prefix:
            whole = f"{last_prefix}{first}..{last_prefix}{last}"
            raise PatienceError(f"A range keeps to one numbering: write {whole}.")
        if first > last:
            low, high = f"{prefix}{last}", f"{prefix}{first}"
            raise PatienceError(f"The range {high}..{low} runs backwards: write {low}..{high}.")
        split_deal(f"{prefix}{last}")
        self._prefix = prefix
        self._numbers = range(first, last + 1)
        self.size = last - first + 1

    def __iter__(self) -> Iterator[Deal]:
        return (numbered(self._prefix, number) for number in self._numbers)
