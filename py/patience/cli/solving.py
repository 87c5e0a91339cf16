"""The `solve` command."""

from __future__ import annotations

import json
import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from functools import partial
from typing import NamedTuple

from patience.cli.deal_range import DealRange
from patience.cli.files import read_position
from patience.cli.progress import Progress
from patience.cli.standard_notation import has_standard_notation, standard_words
from patience.cli.wording import counted
from patience.engines.solver import Closest, Solution, closest, solve
from patience.engines.work import Verdict, run_to_end
from patience.errors import PatienceError
from patience.games import SiteGame, game_in
from patience.narration.moves import describe_move
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.position import Position
from patience.rules.shuffle import Deal
from patience.rules.values.home import Winning
from patience.screening.parallel import in_order

_MOVES_A_LINE = 10


class _Result(NamedTuple):
    deal: Deal | None
    solution: Solution
    seconds: float
    moves: list[str]  # in the notation asked for
    closest: Closest | None  # where a table is to be cleared, and cannot be


class _Wishes(NamedTuple):
    limit: int
    short: bool
    notation: str


def run_solve(options: Namespace) -> None:
    game = options.game
    if (options.deals is None) == (options.file is None):
        raise PatienceError("Say what to solve with just one of NUMBER, FIRST..LAST and --file F.")
    if options.notation == "standard" and not game.cell_count:
        raise PatienceError(f"Standard notation is for games with cells, and {game.name} has none.")
    if options.notation == "standard" and not has_standard_notation(game):
        raise PatienceError(f"Standard notation cannot name every pile of {game.name}.")
    if options.file is not None:
        position = read_position(game, options.file)
        if UNKNOWN in position.cards_in_play():
            raise PatienceError(
                "A layout with unknown cards (??) cannot be solved: use patience advise for it."
            )
        _solve_one(game, None, position, options)
    elif ".." in options.deals:
        _solve_range(game, DealRange(game, options.deals), options)
    else:
        deal = game.deal_named(options.deals)
        _solve_one(game, deal, game.deal(deal), options)


def _solve_one(game: Game, deal: Deal | None, position: Position, options: Namespace) -> None:
    result = _timed(game, deal, position, _wishes(options))
    if options.json:
        print(_as_json(game, result))
        return
    print(f"{game.name}, {f'deal {deal}' if deal else 'from the layout'}: {_in_words(result)}")
    if result.solution.verdict is Verdict.UNKNOWN:
        print("A higher --limit may decide it.")
    if options.notation == "standard" and not result.closest:
        for first in range(0, len(result.moves), _MOVES_A_LINE):
            print(*result.moves[first : first + _MOVES_A_LINE])
        return
    for number, move in enumerate((result.closest or result.solution).moves, 1):
        instruction = describe_move(game, position, move).english.removesuffix(".")
        print(f"{number:4}. {move!s:9} {instruction}")
        position = game.apply(position, move)


def _solve_range(game: SiteGame, deals: DealRange, options: Namespace) -> None:
    jobs = min(options.jobs or 1, deals.size)
    with closing(
        in_order(partial(_solve_deal, game.text, _wishes(options)), deals, jobs)
    ) as results:
        if options.json:
            _print_json_lines(game, results, deals.size)
        else:
            _print_verdicts(game, results, deals.size)


def _print_json_lines(game: Game, results: Iterable[_Result], total: int) -> None:
    # A script sees no progress, and on a screen the lines themselves show it.
    is_watched = sys.stderr.isatty() and not sys.stdout.isatty()
    with closing(Progress()) as progress:
        for done, result in enumerate(results, 1):
            print(_as_json(game, result), flush=True)
            if is_watched:
                progress.show(f"{game.id}: {done:,} of {total:,} deals")


def _print_verdicts(game: Game, results: Iterable[_Result], total: int) -> None:
    started = time.perf_counter()
    verdicts: Counter[Verdict] = Counter()
    for done, result in enumerate(results, 1):
        verdicts[result.solution.verdict] += 1
        print(f"[{done}/{total}] Deal {result.deal}: {_in_words(result)}", flush=True)
    tally = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict)
    print(f"{game.name}, {counted(total, 'deal')}: {tally} ({time.perf_counter() - started:.1f} s)")


def _solve_deal(game_text: str, wishes: _Wishes, deal: Deal) -> _Result:
    game = game_in(game_text)
    return _timed(game, deal, game.deal(deal), wishes)


def _wishes(options: Namespace) -> _Wishes:
    return _Wishes(options.limit, options.short, options.notation)


def _timed(game: Game, deal: Deal | None, position: Position, wishes: _Wishes) -> _Result:
    started = time.perf_counter()
    solution, best = solve(game, position, wishes.limit, short=wishes.short), None
    if solution.verdict is Verdict.UNWINNABLE and game.winning is Winning.TABLE_CLEAR:
        best = run_to_end(closest(game, position, wishes.limit))
    seconds = time.perf_counter() - started
    moves = [str(move) for move in solution.moves]
    if wishes.notation == "standard":
        moves = standard_words(game, position, solution.moves)
    return _Result(deal, solution, seconds, moves, best)


def _in_words(result: _Result) -> str:
    verdict, positions, moves, _ = result.solution
    line = f" in {counted(len(moves), 'move')}" if verdict is Verdict.WINNABLE else ""
    if result.closest:
        _, cards_left, is_fewest = result.closest
        best = "the best line" if is_fewest else "the best line found"
        line = f"; {best} leaves {counted(cards_left, 'card')}"
    return f"{verdict}{line} ({counted(positions, 'position')}, {result.seconds:.2f} s)"


def _as_json(game: Game, result: _Result) -> str:
    fields: dict[str, object] = {
        "game": game.id,
        "deal": result.deal,
        "verdict": result.solution.verdict.value,
        "positions": result.solution.positions,
        "seconds": round(result.seconds, 4),
        "moves": result.moves,
    }
    if best := result.closest:
        fields["closest"] = best._asdict() | {"moves": [str(move) for move in best.moves]}
    return json.dumps(fields)
