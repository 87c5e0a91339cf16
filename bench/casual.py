"""A simulated casual player, who can be given principles to keep. docs/learning.md describes it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache, lru_cache
from random import Random

from patience.engines.seen import as_seen
from patience.help.principles import Principle
from patience.help.principles.view import Play, View
from patience.rules.cards import DECK, KING, Card, Cards
from patience.rules.game import Game
from patience.rules.notation import (
    CELLS,
    DRAW,
    HOME,
    PILE_INDEX,
    RECYCLE,
    STOCK,
    WASTE,
    Move,
    between,
)
from patience.rules.position import Position

_MOST_MOVES = {False: 200, True: 700}  # without a stock, and with one
_OVERLOOKED = 0.1  # of the moves, in a game of building and drawing
_DRAW_URGE = -1.0

_move = cache(Move)


class Turn:
    """A position as the player finds it: its moves, the most appealing first."""

    def __init__(self, view: View, plays: list[Play]) -> None:
        self.view = view
        self.plays = plays
        self.after: dict[Move, Position] = {}


class Casual:
    """Plays one deal any number of times, with the same whims, so that results can be paired."""

    def __init__(self, game: Game, start: Position, seed: int) -> None:
        self._game = game
        self._start = start
        self._seed = f"lapses {seed}"
        self._random = Random(seed).random
        self._whims: dict[object, float] = {}
        self._turns: dict[Position, Turn] = {}
        self._overlooks = game.has_stock and game.home.has_foundations
        self.moves: list[Move] = []  # of the last game

    def wins(self, principles: Sequence[Principle] = (), care: float = 1.0) -> bool:
        """`care` is the share of its turns at which it remembers the principles."""
        game, position = self._game, self._start
        self.moves, visited, idle_passes = [], {position}, 0
        lapse = Random(self._seed).random
        for _ in range(_MOST_MOVES[game.has_stock]):
            in_mind = principles if lapse() < care else ()
            if not (choice := self._choose(position, in_mind, visited, idle_passes)):
                return False
            move, position = choice
            self.moves.append(move)
            if move == RECYCLE:
                idle_passes += 1
                if idle_passes > 2:
                    return False
            elif move != DRAW:
                idle_passes = 0
                visited.add(position)
                if not any(position.columns) and game.is_won(position):
                    return True
        return False

    def _choose(
        self,
        position: Position,
        principles: Sequence[Principle],
        visited: set[Position],
        idle_passes: int,
    ) -> tuple[Move, Position] | None:
        """The most appealing move that keeps the principles, or else keeps the weightier ones."""
        turn = self._turns.get(position) or self._turn(position)
        view, best, fewest = turn.view, None, [True] * (len(principles) + 1)
        for play in turn.plays:
            move = play.move
            is_draw = move in (DRAW, RECYCLE)
            if is_draw and view.plays and idle_passes > 1:
                continue  # a whole pass has gone by, so anything is better than waiting
            breaks = []
            if principles and len(turn.plays) > 1 and not view.is_safe_home(play):
                for principle in principles:
                    breaks.append(principle.test(view, play) is not None)
                    if breaks > fewest:
                        break
                if breaks >= fewest:
                    continue
            if not (after := turn.after.get(move)):
                after = turn.after[move] = self._apply(position, move)
            if is_draw or after not in visited:
                best, fewest = (move, after), breaks
                if not any(breaks):
                    break
        return best

    def _apply(self, position: Position, move: Move) -> Position:
        after = self._game.apply_unchecked(position, move)
        # Once every card has been seen, the count of endless passes only hides a repetition.
        is_endless = move == RECYCLE and self._game.pass_limit is None
        return after._replace(pass_number=2) if is_endless else after

    def _turn(self, position: Position) -> Turn:
        game = self._game
        moves = plausible_moves(game, position)
        view = View(game, as_seen(game, [position]) if moves else position, moves)
        plays = view.plays + [Play(move) for move in _stock_moves(game, position)]
        if moves:
            plays.sort(key=self._urge, reverse=True)
        turn = self._turns[position] = Turn(view, plays)
        return turn

    def _urge(self, play: Play) -> float:
        """Home first, then building, then cells and empty columns, then the stock."""
        if play.is_draw:
            return _DRAW_URGE
        whim = self._whim(play.card) + 0.3 * self._whim(play.move.target)
        if self._overlooks and play.onto and self._whim((play.card, play.onto)) < _OVERLOOKED:
            return _DRAW_URGE - 2 + whim
        if not self._game.home.has_foundations:
            return whim + 0.3 * self._whim(play.move.source)
        if self._game.hides_cards:
            return whim + 0.5 * play.goes_home
        return whim + (2 if play.goes_home else 0 if play.parks else 1)

    def _whim(self, about: object) -> float:
        if about not in self._whims:
            self._whims[about] = self._random()
        return self._whims[about]


def _stock_moves(game: Game, position: Position) -> list[Move]:
    if position.stock:
        return [DRAW] if game.draw_size or all(position.columns) else []
    return [RECYCLE] if position.waste and position.pass_number != game.pass_limit else []


def plausible_moves(game: Game, position: Position) -> list[Move]:
    """The legal moves of cards, less those that only shuffle. Far faster than the rules."""
    if game.home.has_foundations:
        return _building_moves(game, position)
    columns = position.columns
    free = [
        (pile, columns[PILE_INDEX[pile]][-1])
        for pile in _free_piles(game, tuple(map(bool, columns)))
    ]
    if game.home.onto_waste:
        gaps, top = (1, 12) if game.home.wraps else (1,), position.waste[-1].rank
        return [_move(pile, WASTE) for pile, card in free if abs(card.rank - top) in gaps]
    free += [(WASTE, card) for card in position.waste[-1:]]
    free += [(STOCK, card) for card in position.stock[:1]]
    return [_move(pile, HOME) for pile, card in free if card.rank == KING] + [
        between(pile, other)
        for at, (pile, (rank, _)) in enumerate(free)
        for other, (other_rank, _) in free[:at]
        if rank + other_rank == KING
    ]


@lru_cache(maxsize=50_000)
def _free_piles(game: Game, is_held: tuple[bool, ...]) -> list[str]:
    covers = game.places.covers if game.places else [()] * len(is_held)
    piles = zip(game.tableau, is_held, covers, strict=True)
    return [pile for pile, held, over in piles if held and not any(is_held[at] for at in over)]


def _building_moves(game: Game, position: Position) -> list[Move]:
    riders, home, builds_up = game.riders, position.foundations, game.home.builds_up
    targets: dict[Card, list[str]] = {}
    space = ""
    for pile, cards in zip(game.columns, position.columns, strict=True):
        if not cards:
            space = space or pile
        for rider in riders[cards[-1]] if cards else ():
            targets.setdefault(rider, []).append(pile)
    cell = CELLS[position.cells.index(None)] if None in position.cells else ""
    most = game.longest_move(position, False)
    most_to_space = game.longest_move(position, True) if space else 0

    moves = []
    for pile, cards, hidden in zip(game.columns, position.columns, position.hidden, strict=True):
        lifted = _liftable(game, cards, hidden)[:most]
        if builds_up and cards and home[cards[-1].suit] == cards[-1].rank - 1:
            moves.append(_move(pile, HOME))
        for size, card in enumerate(lifted, 1):
            fills = size <= most_to_space and size < len(cards) and game.fills_space(card)
            if not (fills or card in targets):
                continue
            piles = [target for target in targets.get(card, ()) if target != pile]
            under = cards[-size - 1] if len(cards) - size > hidden else None
            if under and card in riders[under]:  # it has a place, so it needs a reason to leave
                if not builds_up:
                    fills, tops = False, {t: position.cards_at(t)[-1].suit for t in piles}
                    piles = [t for t in piles if tops[t] == card.suit != under.suit]
                elif home[under.suit] != under.rank - 1:
                    is_whole = size == len(lifted)
                    piles = piles if is_whole and under in targets else []
                    fills = fills and (is_whole or size == most_to_space)
            moves += [_move(pile, target, size) for target in piles + [space] * fills]
        if cell and cards:
            moves.append(_move(pile, cell))
    singles = zip((*game.cells, WASTE), (*position.cells, *position.waste[-1:]), strict=False)
    for pile, single in singles:
        if single:
            piles = targets.get(single, []) + [space] * bool(space and game.fills_space(single))
            piles += [HOME] * (home[single.suit] == single.rank - 1)
            moves += [_move(pile, target) for target in piles]
    if space and position.stock and not (moves or game.draw_size):  # no draw until it is filled
        columns = zip(game.columns, position.columns, strict=True)
        moves = [_move(pile, space) for pile, cards in columns if len(cards) > 1]
    return moves


@lru_cache(maxsize=50_000)
def _liftable(game: Game, cards: Cards, hidden: int) -> Cards:
    """The cards of a column that can be picked up, from the top."""
    size = min(1, len(cards))
    while size < len(cards) - hidden and cards[-size] in _carried(game)[cards[-size - 1]]:
        size += 1
    return cards[: -size - 1 : -1]


@cache
def _carried(game: Game) -> dict[Card, set[Card]]:
    return {under: {card for card in DECK if game.moves_with(card, under)} for under in DECK}
