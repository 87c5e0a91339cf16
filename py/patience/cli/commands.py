"""The short commands: deal, replay, build and serve."""

from __future__ import annotations

from argparse import Namespace

from patience.cli.deal_range import DealRange
from patience.cli.layout_file import read_position
from patience.errors import PatienceError
from patience.games import get_game
from patience.rules.layout.text import format_layout
from patience.rules.notation import parse_moves


def run_deal(options: Namespace) -> None:
    game = get_game(options.game)
    if ".." not in options.deals:
        print(format_layout(game, game.deal(options.deals)), end="")
        return
    for deal in DealRange(game, options.deals):
        print(f"# {game.id} {deal}\n{format_layout(game, game.deal(deal))}")


def run_replay(options: Namespace) -> None:
    game = get_game(options.game)
    words = options.words
    if options.file is not None:
        position = read_position(game, options.file)
    elif words:
        position, words = game.deal(words[0]), words[1:]
    else:
        raise PatienceError("Say where to start: a deal number, or --file F.")
    print(format_layout(game, game.replay(position, parse_moves(" ".join(words)))[-1]), end="")


def run_build(options: Namespace) -> None:
    from patience.site import build_site

    build_site(options.directory, options.list)


def run_serve(options: Namespace) -> None:
    from patience.site import serve

    serve(options.port)
