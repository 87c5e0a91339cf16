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
from patience.engines.solver import Solution, solve
from patience.engines.work import Verdict
from patience.errors import PatienceError
from patience.games import Game, Position, SiteGame, game_in
from patience.narration.moves import describe_move
from patience.rules.cards import UNKNOWN
from patience.rules.shuffle import Deal
from patience.screening.parallel import in_order

_MOVES_A_LINE = 10


class _Result(NamedTuple):
    deal: Deal | None
    solution: Solution
    seconds: float
    moves: list[str]  # in the notation asked for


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
    result = _timed(game, deal, position, options.limit, options.notation)
    if options.json:
        print(_as_json(game, result))
        return
    print(f"{game.name}, {f'deal {deal}' if deal else 'from the layout'}: {_in_words(result)}")
    if result.solution.verdict is Verdict.UNKNOWN:
        print("A higher --limit may decide it.")
    if options.notation == "standard":
        for first in range(0, len(result.moves), _MOVES_A_LINE):
            print(*result.moves[first : first + _MOVES_A_LINE])
        return
    for number, move in enumerate(result.solution.moves, 1):
        instruction = describe_move(game, position, move).english.removesuffix(".")
        print(f"{number:4}. {move!s:9} {instruction}")
        position = game.apply(position, move)


def _solve_range(game: SiteGame, deals: DealRange, options: Namespace) -> None:
    jobs = min(options.jobs or 1, deals.size)
    with closing(
        in_order(partial(_solve_deal, game.text, options.limit, options.notation), deals, jobs)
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


def _solve_deal(game_text: str, limit: int, notation: str, deal: Deal) -> _Result:
    game = game_in(game_text)
    return _timed(game, deal, game.deal(deal), limit, notation)


def _timed(game: Game, deal: Deal | None, position: Position, limit: int, notation: str) -> _Result:
    started = time.perf_counter()
    solution = solve(game, position, limit)
    seconds = time.perf_counter() - started
    if notation == "standard":
        return _Result(deal, solution, seconds, standard_words(game, position, solution.moves))
    return _Result(deal, solution, seconds, [str(move) for move in solution.moves])


def _in_words(result: _Result) -> str:
    verdict, positions, moves, _ = result.solution
    line = f" in {counted(len(moves), 'move')}" if verdict is Verdict.WINNABLE else ""
    return f"{verdict}{line} ({counted(positions, 'position')}, {result.seconds:.2f} s)"


def _as_json(game: Game, result: _Result) -> str:
    return json.dumps(
        {
            "game": game.id,
            "deal": result.deal,
            "verdict": result.solution.verdict.value,
            "positions": result.solution.positions,
            "seconds": round(result.seconds, 4),
            "moves": result.moves,
        }
    )
