"""What a principle is, and what its test may look at: the cards in view."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from operator import ge
from typing import NamedTuple

from patience.rules.cards import KING, UNKNOWN, Card, Cards
from patience.rules.game import Game
from patience.rules.notation import CELLS, COLUMNS, HOME, PILE_INDEX, STOCK_MOVES, WASTE, Move
from patience.rules.position import Position
from patience.rules.safety import heights_needed
from patience.words import Words

_COLUMNS, _CELLS = frozenset(COLUMNS), frozenset(CELLS)


class Play(NamedTuple):
    """A move, and what a player sees it do. A draw moves no card and does none of these."""

    move: Move
    card: Card = UNKNOWN  # the deepest of those moved
    column: int | None = None  # that it leaves
    uncovers: Card | None = None  # a face-up card of that column
    hides: int = 0  # the face-down cards there, if it turns one up
    empties: bool = False
    onto: Card | None = None  # the card that it is built on
    to_space: bool = False
    to_cell: bool = False

    @property
    def is_draw(self) -> bool:
        return self.move in STOCK_MOVES

    @property
    def goes_home(self) -> bool:
        return self.move.target == HOME

    @property
    def parks(self) -> bool:
        return self.to_cell or self.to_space


class View:
    """A position with its unseen cards masked, and the moves of cards that a player weighs."""

    def __init__(self, game: Game, seen: Position, moves: Iterable[Move]) -> None:
        self.game = game.at(seen)
        self.seen = seen
        self.riders = self.game.riders
        # How high the lowest foundation of each suit stands.
        self.lowest_home = seen.second_foundations if game.has_twins else seen.foundations
        self.plays = [self.play(move) for move in moves if move not in STOCK_MOVES]
        self._scores: dict[Callable[[View, Play], int], list[int]] = {}

    def play(self, move: Move) -> Play:
        if move in STOCK_MOVES:
            return Play(move)
        source, target, size = move
        seen = self.seen
        onto, to_space = None, False
        if target in _COLUMNS:
            held = seen.columns[PILE_INDEX[target]]
            onto, to_space = (held[-1], False) if held else (None, True)
        lands = onto, to_space, target in _CELLS
        if source not in _COLUMNS:
            return Play(move, seen.cards_at(source)[-1], None, None, 0, False, *lands)
        column = PILE_INDEX[source]
        cards, hidden = seen.columns[column], seen.hidden[column]
        left = len(cards) - size
        uncovers, hides = (cards[left - 1], 0) if left > hidden else (None, hidden)
        return Play(move, cards[left], column, uncovers, hides, not left, *lands)

    def after(self, play: Play) -> Position:
        return self.game.apply_unchecked(self.seen, play.move)

    @cached_property
    def heads(self) -> list[Card]:
        """The face-up cards that lie directly on face-down ones."""
        piles = zip(self.seen.columns, self.seen.hidden, strict=True)
        return [cards[hidden] for cards, hidden in piles if hidden]

    @cached_property
    def deepest_turn(self) -> Play | None:
        """The play that turns up a card where most are hidden."""
        turning = (play for play in self.plays if play.hides)
        return max(turning, key=lambda play: play.hides, default=None)

    def height(self, card: Card) -> int:
        """Its place on a foundation, from 1 to 13."""
        return self.seen.height_of(card)

    def is_due(self, card: Card) -> bool:
        """Does a foundation want this card next?"""
        seen, (rank, suit) = self.seen, card
        below, lower = (rank - seen.base) % KING, self.lowest_home[suit]
        is_next = below == lower or below == seen.foundations[suit] - seen.second_foundations[suit]
        return is_next and card != UNKNOWN and self.game.home.builds_up

    def is_safe_home(self, play: Play) -> bool:
        """Does it send home a card that nothing can need any more?"""
        if not (play.goes_home and self.game.home.builds_up):
            return False
        if play.move.source == WASTE and self.game.draw_size > 1:
            return False  # it shifts the next pass
        return all(map(ge, self.lowest_home, heights_needed(self.game)[play.card]))

    def has_place(self, card: Card, position: Position) -> bool:
        """Could the card go home there, or be built on a top card?"""
        is_built = any(cards and card in self.riders[cards[-1]] for cards in position.columns)
        return is_built or self.is_due(card)

    def outdoing(self, play: Play, score: Callable[[View, Play], int]) -> Play | None:
        """The play with the highest score, if that is higher than this one's."""
        if play.is_draw or not self.plays:
            return None
        if score not in self._scores:
            self._scores[score] = [score(self, other) for other in self.plays]
        scores = self._scores[score]
        own = scores[self.plays.index(play)] if play in self.plays else score(self, play)
        return self.plays[scores.index(max(scores))] if max(scores) > own else None


class Slip(NamedTuple):
    """How a move goes against a principle: one sentence, and the cards that it is about."""

    words: Words
    cards: Cards


class Principle(NamedTuple):
    id: str  # also its lesson's
    title: Words
    advice: Words
    test: Callable[[View, Play], Slip | None]
    fits: Callable[[Game], bool] = lambda game: True  # among the games of its kind
