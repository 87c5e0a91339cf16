"""The commands and their options."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from patience.cli import commands
from patience.cli.coaching import run_advise, run_review
from patience.cli.files import read_game
from patience.cli.screening import run_screen
from patience.cli.solving import run_solve
from patience.cli.standard_notation import RULED_LINE
from patience.engines.solver import DEFAULT_LIMIT
from patience.errors import PatienceError, quoted
from patience.games import GAMES
from patience.rules.shuffle import LAST_DEAL

_MOST_JOBS = 256
_HIGHEST_LIMIT = 10**12
_DEALS_HELP = "a NUMBER of up to 20 digits, msNUMBER for Microsoft's, or FIRST..LAST"
_FILE_HELP = "start from the layout text in F (- for standard input)"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise PatienceError(f"{message[:1].upper()}{message[1:200]}. See {self.prog} --help.")


def parse_arguments(arguments: Sequence[str]) -> argparse.Namespace:
    """The options given, with `run`, the function that carries out the command."""
    top = _Parser(prog="patience", description="Solitaire on deals proved winnable.")
    subparsers = top.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, run: Callable[[argparse.Namespace], None], does: str) -> _Parser:
        parser = subparsers.add_parser(name, help=does, description=does, allow_abbrev=False)
        parser.set_defaults(run=run)
        return parser

    serve = command("serve", commands.run_serve, "serve the site on this computer")
    serve.add_argument("--port", type=_number(0, 65535), metavar="N", help="0 picks a free one")
    build = command("build", commands.run_build, "write the static site into a folder")
    build.add_argument("directory", type=_path, metavar="DIR")
    build.add_argument("--list", type=_path, metavar="FILE", help="a winnable.json to publish")
    for each in (serve, build):
        each.add_argument("--config", type=_path, metavar="FILE", help="a site.toml of your own")
    deal = command("deal", commands.run_deal, "print deals as layout text")
    _add_game(deal)
    deal.add_argument("deals", metavar="NUMBER", help=_DEALS_HELP)
    _add_solve(command("solve", run_solve, "find a winning line, or prove that there is none"))
    _add_replay(command("replay", commands.run_replay, "play moves and print the position"))
    _add_coaching(command("advise", run_advise, "give the best play from what a player has seen"))
    _add_coaching(command("review", run_review, "find the move that lost a game, and judge it"))
    _add_screen(command("screen", run_screen, "extend the list of winnable deals"))

    # Only a command's own parser can take options in the middle of its other arguments.
    if arguments and arguments[0] in subparsers.choices:
        # Freecell Solver's output starts with a line that would pass for an option.
        rest = [word.lstrip("-=") if RULED_LINE.match(word) else word for word in arguments[1:]]
        options = subparsers.choices[arguments[0]].parse_intermixed_args(rest)
        if "game" in options:
            options.game_name, options.game = options.game, read_game(options.game)
        return options
    return top.parse_args(arguments)


def _add_game(parser: _Parser) -> None:
    parser.add_argument("game", metavar="GAME", help=f"a game file, or {', '.join(GAMES)}")


def _add_solve(parser: _Parser) -> None:
    _add_game(parser)
    parser.add_argument("deals", nargs="?", metavar="DEALS", help=_DEALS_HELP)
    parser.add_argument("--file", metavar="F", help=_FILE_HELP)
    parser.add_argument(
        "--limit",
        type=_number(1, _HIGHEST_LIMIT),
        default=DEFAULT_LIMIT,
        metavar="N",
        help="give up after N positions (default: %(default)s)",
    )
    parser.add_argument(
        "--short", action="store_true", help="spend what is left of the limit on a shorter line"
    )
    _add_jobs(parser, default="1")
    parser.add_argument("--json", action="store_true", help="print one JSON object for each deal")
    parser.add_argument(
        "--notation",
        choices=("patience", "standard"),
        default="patience",
        help="standard is FreeCell's, like 3a 72 ah, for games with cells",
    )


def _add_replay(parser: _Parser) -> None:
    parser.usage = "%(prog)s GAME (NUMBER | --file F) MOVE..."
    _add_game(parser)
    parser.add_argument(
        "words",
        nargs="*",
        default=[],
        metavar="MOVE",
        help="like t3-t5x4, w-f or draw; with cells, also like 3a; - reads standard input",
    )
    parser.add_argument("--file", metavar="F", help=_FILE_HELP)


def _add_coaching(parser: _Parser) -> None:
    _add_replay(parser)
    parser.usage = f"{parser.usage} [--json]"
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def _add_screen(parser: _Parser) -> None:
    _add_game(parser)
    size = parser.add_mutually_exclusive_group(required=True)
    deals = _number(1, LAST_DEAL)
    size.add_argument("--count", type=deals, metavar="N", help="until the list holds N deals")
    size.add_argument("--add", type=deals, metavar="N", help="until it holds N more than now")
    parser.add_argument(
        "--fair", action="store_true", help="list the deals that the adviser wins without peeking"
    )
    _add_jobs(parser, default="every core")
    parser.add_argument(
        "--data",
        type=_path,
        metavar="DIR",
        help="the folder of winnable.json and proofs/ (default: data/ beside a game file, "
        "or else the checkout's, or ./data)",
    )


def _add_jobs(parser: _Parser, default: str) -> None:
    does = f"search N deals at once (default: {default})"
    parser.add_argument("--jobs", type=_number(1, _MOST_JOBS), metavar="N", help=does)


def _number(lowest: int, highest: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        try:
            if lowest <= (number := int(text)) <= highest:
                return number
        except ValueError:
            pass
        reason = f"{quoted(text)} is not a whole number from {lowest} to {highest}"
        raise argparse.ArgumentTypeError(reason)

    return parse


def _path(text: str) -> Path:
    # An unset shell variable must not come to mean the current folder.
    if not text:
        raise argparse.ArgumentTypeError("the folder's name is empty")
    return Path(text)
