"""Simulated casual players, who see only what is face up and never undo."""

from __future__ import annotations

from random import Random

from patience.advice.casual.any_game import play_any
from patience.advice.casual.clearing import play_next_rank, play_pairs
from patience.advice.casual.yukon import play_yukon
from patience.advice.model import Work
from patience.rules.game import Game
from patience.rules.position import Position
from patience.rules.values.winning import Winning
from patience.solver.clearing import Table
from patience.solver.recognition import Shape, shape_of
from patience.solver.yukon.columns import DOWN, laid_out, rules_of
from patience.solver.yukon.steps import Home

_CLEARERS = {Shape.NEXT_RANK: play_next_rank, Shape.PAIRS: play_pairs}
_QUICK_GAME = 20  # a quick player's whole game costs about as much as this many moves of the rules


class Casual:
    """Plays on from positions that differ only in their unseen cards."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._shape = shape_of(game)
        self._table: Table | None = None

    def play(self, start: Position, random: Random) -> Work[tuple[int, int]]:
        """By how many cards the game was lost, and what it cost to find out, in moves."""
        game = self._game
        if clear := _CLEARERS.get(self._shape):
            table = self._table = self._table or Table(game, start)
            table.ranks = [card.rank for column in start.columns for card in column]
            return clear(game, start, table, random).bit_count(), _QUICK_GAME
        if self._shape is Shape.YUKON:
            rules = rules_of(game)
            home = Home(rules, start.foundations)
            left = b"".join(play_yukon(game, rules, laid_out(start), home, random))
            return bool(left) + sum(card >= DOWN for card in left), _QUICK_GAME
        end, length = yield from play_any(game, start, random.random)
        short = cards_left(game, end)
        if short and game.winning is Winning.ALL_HOME:
            # Face-up cards in the columns would follow the others home.
            short = 1 + sum(end.hidden) + (len(end.stock) + len(end.waste)) // 2
        return short, length


def cards_left(game: Game, position: Position) -> int:
    if game.winning is Winning.TABLE_CLEAR:
        return sum(map(len, position.columns))
    return len(game.deck) - position.cards_home
