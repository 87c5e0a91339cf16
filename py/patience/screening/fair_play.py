"""The adviser plays a deal alone, with no undo, and is shown only what a player would see."""

from __future__ import annotations

from collections.abc import Iterator

from patience.engines.advice import Advice
from patience.engines.adviser import advise_steps
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.rules.game import Game
from patience.rules.position import Position


def play_fairly(game: Game, start: Position) -> Iterator[Advice]:
    """Each piece of advice in turn, until there is none or the game is won."""
    positions = [start]
    while not game.is_won(positions[-1]):
        advice = run_to_end(advise_steps(game, as_seen(game, positions)))
        yield advice
        if not advice.moves:
            return
        positions += game.replay(positions[-1], advice.moves)[1:]
