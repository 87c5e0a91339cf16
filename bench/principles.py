"""What each principle gains a simulated player, and how many mistakes they name."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count as count_from
from math import sqrt
from statistics import fmean, variance

from bench.casual import Casual
from bench.markdown import print_table
from patience import GAMES, Game, Move, Position, Verdict, review, solve
from patience.engines.seen import as_seen
from patience.help.principles import PRINCIPLES, Principle, broken, principles_of

_FIRST_DEAL = 3_000_001  # far from the lists, and from the deals that the principles were chosen on
_QUICK = 50  # a quick run takes one deal in this many

# The deals for each game, more where a win is rare.
_EACH_ALONE = {
    "klondike-easy": 2_000,
    "freecell": 2_000,
    "spider-1": 3_000,
    "castle": 12_000,
    "pyramid": 2_000,
    "tripeaks": 2_000,
    "golf": 3_000,
    "yukon": 2_000,
}
# This level puts a principle to the test that its game's first level cannot.
_LEVELS = {"klondike-medium": ("next-pass", 6_000)}
# Here the player wins so seldom that one principle's gain takes many deals to show.
_RARE = {"castle": ("space", 60_000), "spider-2": ("in-suit", 2_000)}

# The mistakes for each game, more where the share that is named is near seven in ten.
_MISTAKES = dict.fromkeys((*_EACH_ALONE, "klondike-medium"), 20)
_MISTAKES |= {"klondike-easy": 60, "spider-1": 60, "golf": 60, "yukon": 120}
_QUICK_MISTAKES = 3
_LIMIT = 1_500  # positions: a lost game whose losing move takes longer to find is passed over


def run(quick: bool) -> None:
    scale = _QUICK if quick else 1
    rows = [
        gains_row(GAMES[name], principles_of(GAMES[name]), deals // scale)
        for name, deals in _EACH_ALONE.items()
    ]
    for name, (principle, deals) in (_LEVELS | _RARE).items():
        alone = [PRINCIPLES[principle]]
        rows.append(gains_row(GAMES[name], alone, deals // scale, together=name in _LEVELS))
    heads = ["game", "deals", "wins with none", "gain from each alone", "gain from all together"]
    print_table("Principles: points of win rate, ± two standard errors", heads, rows)

    counts = dict.fromkeys(_MISTAKES, _QUICK_MISTAKES) if quick else _MISTAKES
    heads = ["game", "mistakes", "named by a principle", "winning moves that break one"]
    print_table("Mistakes", heads, [mistakes_row(GAMES[name], n) for name, n in counts.items()])


def gains_row(
    game: Game, alone: Sequence[Principle], deals: int, together: bool = True
) -> list[str]:
    adopted = [(), *zip(alone), *([principles_of(game)] if together else [])]
    results = []
    for deal in range(_FIRST_DEAL, _FIRST_DEAL + deals):
        player = Casual(game, game.deal(deal), deal)
        results.append([player.wins(principles) for principles in adopted])
    before, *afters = zip(*results, strict=True)
    gains = [_gain(before, after) for after in afters]
    each = ", ".join(f"`{it.id}` {gain}" for it, gain in zip(alone, gains, strict=False))
    return [game.id, f"{deals:,}", f"{fmean(before):.1%}", each, gains[-1] if together else ""]


def _gain(before: Sequence[bool], after: Sequence[bool]) -> str:
    """Deal by deal, as the two players share their luck."""
    changes = [100.0 * (new - old) for old, new in zip(before, after, strict=True)]
    mean, noise = fmean(changes), 2 * sqrt(variance(changes) / len(changes))
    digits = 1 if mean >= 1 else 2
    return f"{mean:+.{digits}f} ± {noise:.{digits}f}"


def mistakes_row(game: Game, count: int) -> list[object]:
    """Of the games that the casual player lost by what a review calls a mistake."""
    named, alarms = [], []
    for deal in count_from(_FIRST_DEAL):
        start = game.deal(deal)
        player, win = Casual(game, start, deal), solve(game, start, _LIMIT).moves
        if (
            player.wins()
            or not win
            or not (length := _moves_to_the_loss(game, start, player.moves))
        ):
            continue
        found = review(game, start, player.moves[:length])
        if found.kind == "mistake":
            named.append(found.principle is not None)
            positions = game.replay(start, win)
            seen = (as_seen(game, positions[: at + 1]) for at in range(len(win)))
            alarms += [bool(broken(game, *pair)) for pair in zip(seen, win, strict=True)]
        if len(named) == count:
            break
    return [game.id, count, f"{fmean(named):.0%}", f"{fmean(alarms):.0%}"]


def _moves_to_the_loss(game: Game, start: Position, moves: Sequence[Move]) -> int:
    """0 unless short searches find the move after which a winnable deal was lost."""
    positions = game.replay(start, moves)
    low, high = 0, len(positions)
    while high - low > 1:
        middle = (low + high) // 2
        verdict = solve(game, positions[middle], _LIMIT).verdict
        if verdict is Verdict.UNKNOWN:
            return 0
        low, high = (middle, high) if verdict is Verdict.WINNABLE else (low, middle)
    return high if high < len(positions) else 0
