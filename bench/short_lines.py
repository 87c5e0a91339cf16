"""`solve --short` beside the first line found, and beside the shortest where that can be proved."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from heapq import heappop, heappush
from itertools import count, islice

from bench.markdown import print_table
from patience import GAMES, Game, Position, solve
from patience.engines.seen import cards_left
from patience.engines.solver import DEFAULT_LIMIT
from patience.rules.likeness import likeness

_GAMES = ("pyramid", "tripeaks", "klondike-easy", "klondike-medium", "freecell", "castle", "yukon")
_DEALS, _QUICK_DEALS, _QUICK_LIMIT = 10, 3, 20_000
_FIRST_LIMIT = 3_000  # deals that are harder to win are passed over
_STRIDE = 8  # moves by which an exact search starts later, each time that it cannot finish


def shortest(game: Game, start: Position, limit: int) -> int | None:
    """The fewest moves that win, by A* over every legal move. None if it reaches the limit."""
    at_once = 2 if game.home.takes_pairs else 1  # the most cards that one move sends home
    fewest: dict[Hashable, int] = {likeness(game, start): 0}
    queue, arrivals = [(0, 0, 0, start)], count()
    while queue and len(fewest) < limit:
        _, negated, _, position = heappop(queue)
        if game.is_won(position):
            return -negated
        made = 1 - negated
        for move in game.moves(position):
            after = game.apply_unchecked(position, move)
            if made < fewest.get(key := likeness(game, after), made + 1):
                fewest[key] = made
                least = made - (-cards_left(game, after) // at_once)
                heappush(queue, (least, -made, next(arrivals), after))
    return None


def run(quick: bool, game_ids: Iterable[str] = _GAMES) -> None:
    limit = _QUICK_LIMIT if quick else DEFAULT_LIMIT
    rows = []
    for game in (GAMES[game_id] for game_id in game_ids):
        whole, ends = [], []
        for line in islice(_won(game), _QUICK_DEALS if quick else _DEALS):
            whole.append((len(line) - 1, len(solve(game, line[0], limit, short=True).moves)))
            start, least = _earliest_proved(game, line, limit)
            short = len(solve(game, start, limit, short=True).moves)
            ends.append((len(solve(game, start).moves), short, least))
        worst = max(short / least for _, short, least in ends) - 1
        rows.append([game.id, *_means(whole), *_means(ends), f"{worst:.0%}"])
    print_table(
        f"Mean moves of whole deals, and of their ends, within {limit:,} positions",
        ["game", "first", "short", "end: first", "end: short", "end: shortest", "worst excess"],
        rows,
    )


def _won(game: Game) -> Iterator[list[Position]]:
    for deal in count(1):
        if moves := solve(game, game.deal(deal), _FIRST_LIMIT).moves:
            yield game.replay(game.deal(deal), moves)


def _earliest_proved(game: Game, line: list[Position], limit: int) -> tuple[Position, int]:
    found = line[-2], 1
    for position in line[-1 - _STRIDE :: -_STRIDE]:
        if (least := shortest(game, position, limit // 5)) is None:
            break
        found = position, least
    return found


def _means(lengths: Iterable[tuple[int, ...]]) -> list[str]:
    return [f"{sum(each) / len(each):.1f}" for each in zip(*lengths, strict=True)]
