"""Short lines beside the shortest: of whole deals where that can be proved, and else of ends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import count, islice
from statistics import fmean

from bench.markdown import print_table
from bench.shortest import shortest, shortest_by_next_ranks, shortest_by_pairs
from patience import GAMES, Game, Position, solve
from patience.engines.solver import shortening
from patience.engines.work import run_to_end
from patience.help.knowledge import SHORTENING_LIMIT

_WHOLE = {
    "pyramid": shortest_by_pairs,
    "tripeaks": shortest_by_next_ranks,
    "golf": shortest_by_next_ranks,
}
_BY_ENDS = ("klondike-easy", "klondike-medium", "freecell", "castle", "yukon", "canfield")
# In a full run and in a quick one.
_DEALS, _ENDS, _EXACT_LIMIT = (40, 3), (6, 2), (20_000, 4_000)
_STRIDE = 6  # moves by which an exact search starts earlier, each time that it finishes
_HEADINGS = ["shortest", "first line", "on the page", "worst", "--short", "worst", "over a tenth"]


def run(quick: bool) -> None:
    rows = []
    for game_id, exact in _WHOLE.items():
        game = GAMES[game_id]
        starts = [line[0] for line in islice(_won(game), _DEALS[quick])]
        rows.append([game_id, *_beside(game, [(p, exact(game, p) or 0) for p in starts])])
    print_table(f"Mean moves of {_DEALS[quick]} whole deals", ["game", *_HEADINGS], rows)
    rows = []
    for game in (GAMES[game_id] for game_id in _BY_ENDS):
        lines = list(islice(_won(game), _ENDS[quick]))
        ends = [_earliest_proved(game, line, _EXACT_LIMIT[quick]) for line in lines]
        whole = zip(*(_lengths(game, line[0]) for line in lines), strict=True)
        rows.append(
            [game.id, *_beside(game, ends), ", ".join(f"{fmean(each):.1f}" for each in whole)]
        )
    print_table(f"Mean moves of {_ENDS[quick]} ends", ["game", *_HEADINGS, "whole deals"], rows)


def _won(game: Game) -> Iterator[list[Position]]:
    for deal in count(1):
        if moves := solve(game, game.deal(deal)).moves:
            yield game.replay(game.deal(deal), moves)


def _earliest_proved(game: Game, line: list[Position], limit: int) -> tuple[Position, int]:
    found = line[-2], 1
    for position in line[-1 - _STRIDE :: -_STRIDE]:
        if (least := shortest(game, position, limit)) is None:
            break
        found = position, least
    return found


def _lengths(game: Game, start: Position) -> tuple[int, int, int]:
    """Of the first line, of the page's short one, and of the command line's."""
    first = solve(game, start).moves
    on_page = run_to_end(shortening(game, start, first, SHORTENING_LIMIT))
    return len(first), len(on_page), len(solve(game, start, short=True).moves)


def _beside(game: Game, cases: Sequence[tuple[Position, int]]) -> list[object]:
    least = [moves for _, moves in cases]
    first, on_page, short = zip(*(_lengths(game, start) for start, _ in cases), strict=True)
    row: list[object] = [f"{fmean(least):.1f}", f"{fmean(first):.1f}"]
    for lengths in (on_page, short):
        excess = [moves / fewest - 1 for moves, fewest in zip(lengths, least, strict=True)]
        row += [f"{fmean(lengths):.1f}", f"{max(excess):.0%}"]
    return [*row, sum(10 * moves > 11 * fewest for moves, fewest in zip(short, least, strict=True))]
