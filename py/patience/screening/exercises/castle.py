"""The patterns of Castle's lessons. help/lessons/lesson.py has their words."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice, permutations

from patience.games import SiteGame
from patience.help.claims import Line
from patience.rules.cards import Card
from patience.rules.notation import HOME, Move
from patience.rules.position import Position
from patience.screening.exercises.choices import choices
from patience.screening.exercises.patterns import Pattern, Sighting

_MOVES = 3  # in the lessons that ask for a line
_LOW = 3


def _twos(game: SiteGame, position: Position) -> Iterator[Sighting]:
    """Two cards come off a two, and it goes home."""

    def is_two_home(after: Position) -> bool:
        return after.foundations.count(1) < position.foundations.count(1)

    if all(position.columns) and (line := _only_line_to(game, position, is_two_home)):
        yield _digging(game, position, line)


def _low_cards(game: SiteGame, position: Position) -> Iterator[Sighting]:
    """One move lands above higher cards only, and the other builds above a two or a three.

    They are moves of different cards: one card's two places are never a real choice, as it can
    still step from either to the other.
    """
    lowest = {move: min(position.cards_at(move.target)).rank for move in _builds(game, position)}
    clean = [move for move in lowest if lowest[move] > _top(position, move.source).rank]
    traps = tuple(move for move in lowest if lowest[move] <= _LOW and move not in clean)
    if len(clean) == 1 < len(traps) == len(game.moves(position)) - 1:
        yield Sighting((clean[0],), traps)


def _space(game: SiteGame, position: Position) -> Iterator[Sighting]:
    """A column of three can be cleared, and no other as soon."""
    if min(map(len, position.columns)) == _MOVES and (
        line := _only_line_to(game, position, lambda after: not all(after.columns))
    ):
        yield _digging(game, position, line)


def _buries(game: SiteGame, position: Position) -> Iterator[Sighting]:
    """Two cards want one place. One uncovers a card that can move, and the other does not."""
    builds = _builds(game, position)
    for move, other in permutations(builds, 2):
        rivals = [each for each in builds if {each.source, each.target} & {*move[:2], *other[:2]}]
        if move.target != other.target or len(rivals) > 2:
            continue
        freed, idle = (_uncovered(game, position, each) for each in (move, other))
        if freed and idle and freed[1] and not idle[1]:
            yield Sighting((move,), (other,), (_top(position, move.target), freed[0], idle[0]))


def _together(game: SiteGame, position: Position) -> Iterator[Sighting]:
    """A card could go home, or stay to hold another."""
    for home in game.home_moves(position):
        for move in _builds(game, position):
            if move.target == home.source:
                cards = _top(position, home.source), _top(position, move.source)
                yield Sighting((move,), (home,), cards)


def _top(position: Position, pile: str) -> Card:
    return position.cards_at(pile)[-1]


def _builds(game: SiteGame, position: Position) -> list[Move]:
    moves = game.moves(position)
    return [move for move in moves if move.target != HOME and position.cards_at(move.target)]


def _uncovered(game: SiteGame, position: Position, move: Move) -> tuple[Card, bool] | None:
    """The card that a move uncovers, and whether it can then move."""
    after = game.apply_unchecked(position, move)
    if not after.cards_at(move.source):
        return None
    return _top(after, move.source), any(game.moves_from(after, move.source))


def _digging(game: SiteGame, position: Position, line: Line) -> Sighting:
    pile = line[0].source
    traps = tuple(move for move in choices(game, position) if move.source != pile)
    return Sighting(line, traps, (position.cards_at(pile)[-_MOVES],))


def _only_line_to(game: SiteGame, position: Position, is_goal: Callable[[Position], bool]) -> Line:
    """Three moves from one column, if no other line as short reaches the goal."""
    match list(islice(_lines_to(game, position, is_goal), 2)):
        case [line] if len(line) == _MOVES and len({move.source for move in line}) == 1:
            return line
    return ()


def _lines_to(
    game: SiteGame, position: Position, is_goal: Callable[[Position], bool], line: Line = ()
) -> Iterator[Line]:
    if is_goal(position):
        yield line
    elif len(line) < _MOVES:
        for move in game.moves(position):
            yield from _lines_to(game, game.apply_unchecked(position, move), is_goal, (*line, move))


PATTERNS: dict[str, dict[str, Pattern]] = {
    "castle": {
        "twos": _twos,
        "low-cards": _low_cards,
        "space": _space,
        "buries": _buries,
        "together": _together,
    }
}
