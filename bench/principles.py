"""What each principle gains a simulated casual player."""

from __future__ import annotations

from collections.abc import Sequence
from math import sqrt
from statistics import fmean, variance

from bench.casual import Casual
from bench.markdown import print_table
from patience import GAMES, Game
from patience.help.principles import Principle, principles_of

_FIRST_DEAL = 3_000_001  # far from the lists, and from the deals that the principles were chosen on
_QUICK = 50  # a quick run takes one deal in this many

# The deals for each game, more where a win is rare.
_EACH_ALONE = {
    "klondike-easy": 2_000,
    "freecell": 2_000,
    "spider-1": 3_000,
    "castle": 12_000,
    "pyramid": 3_000,
    "tripeaks": 3_000,
    "golf": 5_000,
    "yukon": 2_000,
}
# Relatives are tried with all together, and with any one that only they put to the test.
_RELATIVES = {
    "klondike-medium": ["next-pass"],
    "klondike-hard": [],
    "spider-2": ["in-suit"],
    "bakers-game": [],
    "eight-off": [],
    "seahaven": [],
    "citadel": [],
    "streets-and-alleys": [],
}
_RELATIVE_DEALS = 2_000


def run(quick: bool) -> None:
    rows = []
    for name in (*_EACH_ALONE, *_RELATIVES):
        game, deals = GAMES[name], _EACH_ALONE.get(name, _RELATIVE_DEALS)
        alone = [it for it in principles_of(game) if it.id in _RELATIVES.get(name, [it.id])]
        rows.append(gains_row(game, alone, deals // _QUICK if quick else deals))
    heads = ["game", "deals", "wins with none", "gain from each alone", "gain from all together"]
    print_table("Principles: points of win rate, ± two standard errors", heads, rows)


def gains_row(game: Game, alone: Sequence[Principle], deals: int) -> list[str]:
    adopted = [(), *((principle,) for principle in alone), principles_of(game)]
    results = []
    for deal in range(_FIRST_DEAL, _FIRST_DEAL + deals):
        player = Casual(game, game.deal(deal), deal)
        results.append([player.wins(principles) for principles in adopted])
    before, *each, together = zip(*results, strict=True)
    gains = (f"`{it.id}` {_gain(before, after)}" for it, after in zip(alone, each, strict=True))
    return [
        game.id,
        f"{deals:,}",
        f"{fmean(before):.1%}",
        ", ".join(gains),
        _gain(before, together),
    ]


def _gain(before: Sequence[bool], after: Sequence[bool]) -> str:
    """Deal by deal, as the two players share their luck."""
    changes = [100.0 * (new - old) for old, new in zip(before, after, strict=True)]
    mean, noise = fmean(changes), 2 * sqrt(variance(changes) / len(changes))
    digits = 1 if mean >= 1 else 2
    return f"{mean:+.{digits}f} ± {noise:.{digits}f}"
