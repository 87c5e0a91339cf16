"""The start and the moves of a command that takes (NUMBER | --file F) MOVE..."""

from __future__ import annotations

import sys
from argparse import Namespace

from patience.cli.files import read_piped_moves, read_position
from patience.cli.standard_notation import read_line
from patience.errors import PatienceError
from patience.rules.game import Game
from patience.rules.notation import Move
from patience.rules.position import Position


def start_and_moves(game: Game, options: Namespace) -> tuple[Position, list[Move]]:
    words = options.words
    if options.file == "-" and "-" in words:
        raise PatienceError("Standard input can give the layout or the moves, but not both.")
    if options.file is not None:
        position = read_position(game, options.file)
    elif words:
        position, words = game.deal(words[0]), words[1:]
    else:
        raise PatienceError("Say where to start: a deal number, or --file F.")
    text = " ".join(read_piped_moves() if word == "-" else word for word in words)
    moves, guess = read_line(game, position, text)
    if guess:
        print("patience:", guess, file=sys.stderr)
    return position, moves
