"""Rules of thumb, each a test of a move by the cards in view. See docs/learning.md."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from patience.help.principles import clearing, face_down, face_up
from patience.help.principles.view import Principle, Slip, View
from patience.rules.cards import Cards
from patience.rules.game import Game
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.position import Position
from patience.variants import ANY_FACE_UP
from patience.words import Words

__all__ = ["PRINCIPLES", "Breach", "Principle", "broken", "principles_of"]

_SOON = 4

# Where two disagree, the earlier one decides.
_PAIRS = (clearing.BLOCKED, clearing.PARTNERS, clearing.TABLE_FIRST, clearing.COVERS_MORE)
_NEXT_RANK = (
    *(clearing.LONGEST_RUN, clearing.NEIGHBOURS, clearing.PEAKS),
    *(clearing.LONG_COLUMN, clearing.ENDS, clearing.COUNT),
)
_WHOLE_SUITS = (
    face_down.IN_SUIT,
    face_down.TURN_UP,
    face_down.LEND,
    face_down.FOLLOW,
    face_down.TIDY,
)
_HEAPS = (face_down.TURN_UP, face_down.UNCOVER, face_down.NO_RUSH, face_down.LAST_PLACE)
_FACE_DOWN = (
    *(face_down.TURN_UP, face_down.NO_RUSH, face_down.KING_IN_MIND),
    *(face_down.PURPOSE, face_down.NEXT_PASS, face_down.TIDY),
)
_CELLS = (face_up.LAST_CELL, face_up.KEEP_RUNS, face_up.DIG, face_up.BURIES, face_up.SPACE)
_FACE_UP = (face_up.LOW_CARDS, face_up.BURIES, face_up.DIG, face_up.SPACE)
PRINCIPLES = {
    principle.id: principle
    for kind in (_PAIRS, _NEXT_RANK, _WHOLE_SUITS, _HEAPS, _FACE_DOWN, _CELLS, _FACE_UP)
    for principle in kind
}


class Breach(NamedTuple):
    """A principle that a move broke."""

    principle: Principle
    words: Words  # how, in one sentence
    cards: Cards  # the face-up cards that the sentence is about
    move: Move


@lru_cache(maxsize=32)
def principles_of(game: Game) -> tuple[Principle, ...]:
    """Those that fit the game's rules, the weightiest first."""
    return tuple(principle for principle in _of_its_kind(game) if principle.fits(game))


def broken(game: Game, seen: Position, move: Move, plan: Sequence[Move] = ()) -> Breach | None:
    """The weightiest principle that a move broke and that the better `plan` keeps.

    With no plan, any other move that keeps it will do: a forced move breaks nothing.
    """
    moves = game.moves(seen)
    # A plan's first few moves can often be played in any order.
    cards = [step for step in plan if step not in STOCK_MOVES][:_SOON]
    instead = [step for step in (*plan[:1], *cards) if step in moves] or moves
    view = View(game, seen, moves)
    for principle in principles_of(game):
        slip = slip_of(principle, view, move)
        if slip and not all(slip_of(principle, view, other) for other in instead):
            return Breach(principle, *slip, move)
    return None


def slip_of(principle: Principle, view: View, move: Move) -> Slip | None:
    """A safe card may always go home."""
    play = view.play(move)
    return None if view.is_safe_home(play) else principle.test(view, play)


def _of_its_kind(game: Game) -> tuple[Principle, ...]:
    if game.home.takes_pairs:
        return _PAIRS
    builds = any(game.riders.values())
    has_spaces = bool(game.columns) and any(map(game.fills_space, game.deck))
    if game.home.onto_waste and not (builds or has_spaces or game.cells or game.reserves):
        return _NEXT_RANK
    if game.home.onto_waste or not builds:
        return (face_down.TURN_UP, face_down.TIDY)
    if game.lifting == ANY_FACE_UP:
        return _HEAPS
    if game.home.takes_whole_suits:
        return _WHOLE_SUITS
    if game.hides_cards or game.draw_size > 1:
        return _FACE_DOWN
    return _CELLS if game.cells else _FACE_UP
