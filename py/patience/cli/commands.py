"""The short commands: deal, replay, build and serve."""

from __future__ import annotations

from argparse import Namespace

from patience.cli.deal_range import DealRange
from patience.cli.played import start_and_moves
from patience.rules.layout.text import format_layout


def run_deal(options: Namespace) -> None:
    game = options.game
    if ".." not in options.deals:
        print(format_layout(game, game.deal(options.deals)), end="")
        return
    for deal in DealRange(game, options.deals):
        print(f"# {game.id} {deal}\n{format_layout(game, game.deal(deal))}")


def run_replay(options: Namespace) -> None:
    game = options.game
    position, moves = start_and_moves(game, options)
    print(format_layout(game, game.replay(position, moves)[-1]), end="")


def run_build(options: Namespace) -> None:
    from patience.site import build_site

    build_site(options.directory, options.list, options.config)


def run_serve(options: Namespace) -> None:
    from patience.site import serve

    serve(options.port, options.config)
