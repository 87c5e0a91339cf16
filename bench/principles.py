"""What each principle gains a simulated player, how many mistakes they name, and Progress."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count as count_from
from math import sqrt
from statistics import fmean, variance

from bench.casual import Casual
from bench.markdown import print_table
from patience import GAMES, Game, Move, Position, Verdict, review, solve
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.help.principles import Principle, broken, principles_of
from patience.help.progress.study import Study, study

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
# These levels put a principle to the test that their game's first level cannot.
_LEVELS = {"klondike-medium": ["next-pass"], "spider-2": ["in-suit"]}
_LEVEL_DEALS = {"klondike-medium": 6_000, "spider-2": 2_000}

_REVIEWED = (*_EACH_ALONE, "klondike-medium")
_STUDIED = ("klondike-easy", "freecell", "tripeaks")
_MISTAKES, _STUDIES = (20, 3), (15, 2)  # in a full run and in a quick one
_LIMIT = 1_500  # positions: a lost game whose losing move takes longer to find is passed over


def run(quick: bool) -> None:
    rows: list[Sequence[object]] = []
    for name in (*_EACH_ALONE, *_LEVELS):
        game, deals = GAMES[name], (_EACH_ALONE | _LEVEL_DEALS)[name]
        alone = [it for it in principles_of(game) if it.id in _LEVELS.get(name, [it.id])]
        rows.append(gains_row(game, alone, deals // _QUICK if quick else deals))
    heads = ["game", "deals", "wins with none", "gain from each alone", "gain from all together"]
    print_table("Principles: points of win rate, ± two standard errors", heads, rows)

    count = _MISTAKES[quick]
    heads = ["game", "mistakes", "named by a principle", "winning moves that break one"]
    print_table("Mistakes", heads, [mistakes_row(GAMES[name], count) for name in _REVIEWED])

    heads = ["game", "player", "games won", "sound decisions", "in its wins", "in its losses"]
    rows = [row for name in _STUDIED for row in progress_rows(GAMES[name], _STUDIES[quick])]
    print_table("Progress's measure, for players of known strength", heads, rows)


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


def progress_rows(game: Game, count: int) -> Iterator[list[object]]:
    """The same deals for each player: with no principle, with half of them, and with them all."""
    principles = principles_of(game)
    for name, kept in {"none": (), "half": principles[::2], "all": principles}.items():
        studies: dict[bool, list[Study]] = {True: [], False: []}
        for deal in range(_FIRST_DEAL, _FIRST_DEAL + count):
            player = Casual(game, game.deal(deal), deal)
            is_won = player.wins(kept)
            studies[is_won].append(run_to_end(study(game, game.deal(deal), tuple(player.moves))))
        shares = map(_sound, (studies[True] + studies[False], *studies.values()))
        yield [game.id, name, f"{len(studies[True])} of {count}", *shares]


def _sound(studies: Sequence[Study]) -> str:
    decisions = sum(it.decisions for it in studies)
    return f"{sum(it.sound for it in studies) / decisions:.0%} of {decisions}" if decisions else ""
