"""The patterns of Klondike's lessons. help/lessons/lesson.py has their words."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import permutations

from patience.games import SiteGame
from patience.rules.cards import KING, UNKNOWN, Card
from patience.rules.notation import DRAW, HOME, WASTE, Move
from patience.rules.position import Position
from patience.screening.exercises.patterns import Pattern, Sighting

_MORE_HIDDEN = 3
_SHORT_PASS = 15  # cards, so that the way round takes few taps


def _turn_up(game: SiteGame, seen: Position) -> Iterator[Sighting]:
    """A card in a column and its twin on the waste want one place."""
    for move in _turning_up(game, seen):
        rival = Move(WASTE, move.target)
        if seen.cards_at(move.target) and rival in game.moves(seen):
            cards = seen.cards_at(move.target)[-1], _head(seen, move), seen.waste[-1]
            yield Sighting((move,), (rival,), cards)


def _no_rush(game: SiteGame, seen: Position) -> Iterator[Sighting]:
    """A card could go home, or stay to take one that lies on face-down cards."""
    for home in game.home_moves(seen):
        for move in _turning_up(game, seen):
            if move.target == home.source:
                yield Sighting((move,), (home,), (_head(seen, home), _head(seen, move)))


def _king(game: SiteGame, seen: Position) -> Iterator[Sighting]:
    """Two kings and one space. Only one of them takes a queen that lies on face-down cards."""
    kings = [
        m for m in game.moves(seen) if m.target in game.columns and _head(seen, m).rank == KING
    ]
    kings = [move for move in kings if move.source == WASTE or seen.hidden_at(move.source)]
    if seen.columns.count(()) != 1 or len(kings) != 2:
        return
    for move, other in permutations(kings):
        after = game.apply_unchecked(seen, move)
        queens = [queen for queen in _turning_up(game, after) if queen.target == move.target]
        is_other_colour = _head(seen, move).is_red != _head(seen, other).is_red
        if move.size == 1 and is_other_colour and len(queens) == 1:
            cards = _head(seen, move), _head(after, queens[0]), _head(seen, other)
            if queens[0].source != move.source:
                yield Sighting((move, queens[0]), (other,), cards)


def _next_pass(game: SiteGame, seen: Position) -> Iterator[Sighting]:
    """A card that could go home never comes to the top, until the waste's top card is taken."""
    turned = seen.waste + seen.stock
    if UNKNOWN in turned or len(turned) > _SHORT_PASS or len(seen.waste) % game.draw_size:
        return
    takes = list(game.moves_from(seen, WASTE))
    if len(takes) != 1 or not seen.stock:
        return
    on_top = {at.waste[-1] for _, at in _way_round(game, seen) if at.waste}
    after = game.apply_unchecked(seen, takes[0])
    home = Move(WASTE, HOME)
    for line, at in _way_round(game, after):
        if home in game.home_moves(at):
            wanted = at.waste[-1]
            is_due = seen.foundations[wanted.suit] == wanted.rank - 1
            if is_due and wanted not in on_top and wanted in seen.stock:
                yield Sighting((takes[0], *line, home), (), (wanted, seen.waste[-1]))
            return


def _branch(game: SiteGame, seen: Position) -> Iterator[Sighting]:
    """Twins in two columns want one place, and the one that hides fewer cards has taken it."""
    for move, other in permutations(_turning_up(game, seen), 2):
        gain = seen.hidden_at(move.source) - seen.hidden_at(other.source)
        is_shared = move.target == other.target and seen.cards_at(move.target)
        if is_shared and gain >= _MORE_HIDDEN and len(seen.stock) > 1:
            cards = seen.cards_at(move.target)[-1], _head(seen, move), _head(seen, other)
            yield Sighting((move,), (other,), cards, (other, DRAW, DRAW))


def _head(seen: Position, move: Move) -> Card:
    return seen.cards_at(move.source)[-move.size]


def _turning_up(game: SiteGame, seen: Position) -> list[Move]:
    """The moves between columns that turn up a card."""
    return [
        move
        for move in game.moves(seen)
        if move.source in game.columns and move.target in game.columns
        if 0 < seen.hidden_at(move.source) == len(seen.cards_at(move.source)) - move.size
    ]


def _way_round(game: SiteGame, seen: Position) -> Iterator[tuple[list[Move], Position]]:
    """Each step of the rest of this pass, and of the whole of the next."""
    line: list[Move] = []
    last_pass = seen.pass_number + 1
    while (seen.stock or seen.pass_number < last_pass) and (moves := game.stock_moves(seen)):
        line, seen = [*line, moves[0]], game.apply_unchecked(seen, moves[0])
        yield line, seen


PATTERNS: dict[str, dict[str, Pattern]] = {
    "klondike-easy": {"turn-up": _turn_up, "no-rush": _no_rush, "king": _king, "branch": _branch},
    "klondike-medium": {"next-pass": _next_pass},
    "klondike-hard": {"next-pass": _next_pass},
}
