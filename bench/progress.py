"""Whether Progress ranks simulated players of known strength rightly, whatever their luck."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import count as count_from
from itertools import islice
from random import Random

from bench.casual import Casual
from bench.markdown import print_table
from patience import GAMES, Game, Move, solve
from patience.engines.adviser import advise_steps
from patience.engines.families import family_of
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.help.principles import principles_of
from patience.help.progress.grading import study
from patience.help.progress.studies import Finding, Tally

# The deals for each game: as many as Progress looks at, or fewer where the adviser is slow.
_DEALS = {
    "klondike-easy": 20,
    "freecell": 30,
    "spider-1": 16,
    "castle": 30,
    "pyramid": 30,
    "tripeaks": 30,
    "golf": 30,
    "yukon": 20,
}
_QUICK_DEALS = 2
_FIRST_DEAL = 3_000_001  # far from the lists, and from the deals that the measure was designed on
_LIMIT = 3_000  # positions, to prove a deal winnable
_MOST_MOVES = 300


def casual_moves(game: Game, deal: int, care: float) -> list[Move]:
    player = Casual(game, game.deal(deal), deal)
    player.wins(principles_of(game), care)
    return player.moves


def advised_moves(game: Game, deal: int, slips: float) -> list[Move]:
    """The adviser's, who knows no principle, but for a random move in place of a share of them."""
    random, positions, moves = Random(deal), [game.deal(deal)], list[Move]()
    while len(moves) < _MOST_MOVES and (
        line := run_to_end(advise_steps(game, as_seen(game, positions))).moves
    ):
        for advised in line:
            has_slipped = random.random() < slips
            moves.append(
                random.choice(sorted(game.moves(positions[-1]))) if has_slipped else advised
            )
            positions.append(game.apply(positions[-1], moves[-1]))
            if moves[-1] != advised:
                break
    return moves


# Each group runs from the weakest to the strongest.
PLAYERS: dict[str, Callable[[Game, int], list[Move]]] = {
    "no principles": partial(casual_moves, care=0),
    "half the time": partial(casual_moves, care=0.5),
    "always": partial(casual_moves, care=1),
    "careless adviser": partial(advised_moves, slips=0.25),
    "adviser": partial(advised_moves, slips=0),
}


def run(quick: bool) -> None:
    counts = dict.fromkeys(_DEALS, _QUICK_DEALS) if quick else _DEALS
    rows = [row for name, count in counts.items() for row in rows_of(GAMES[name], count)]
    heads = ["game", "player", "won", "decisions", "sound", "on lucky deals", "on unlucky ones"]
    print_table("Progress: per cent of decisions, ± two standard errors", heads, rows)


def rows_of(game: Game, count: int) -> Iterator[list[object]]:
    """Each plays the same winnable deals. The lucky half are those that are rated the easier."""
    winnable = (d for d in count_from(_FIRST_DEAL) if solve(game, game.deal(d), _LIMIT).moves)
    deals = sorted(
        islice(winnable, count), key=lambda d: -family_of(game).player(game, game.deal(d)).score()
    )
    for name, play in PLAYERS.items():
        findings, wins = [], 0
        for deal in deals:
            start, moves = game.deal(deal), tuple(play(game, deal))
            decisions, sound, _ = run_to_end(study(game, start, moves))
            findings.append(Finding(len(moves), decisions, sound, ()))
            wins += game.is_won(game.replay(start, moves)[-1])
        shares = map(_share, (findings, findings[: count // 2], findings[count // 2 :]))
        yield [game.id, name, f"{wins} of {count}", Tally.of(findings).decisions, *shares]


def _share(findings: Sequence[Finding]) -> str:
    tally = Tally.of(findings)
    return f"{100 * tally.share:.0f} ± {100 * tally.margin:.0f}" if tally.decisions else ""
