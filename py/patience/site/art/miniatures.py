"""A small picture of each family's table, drawn from a real deal, for the game picker."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from patience.games import GAMES, SiteGame
from patience.rules.cards import SUIT_LETTERS, Card
from patience.rules.game import Game
from patience.rules.notation import FOUNDATIONS
from patience.rules.position import Position
from patience.rules.values.places import Places

# A card is 20 by 28 units, and the picture is scaled to fit around the cards.
_WIDTH, _HEIGHT, _GAP = 20, 28, 3.5
_ACROSS, _DOWN = _WIDTH + _GAP, _HEIGHT + _GAP
_SUIT_OUTLINE = re.compile(r"--suit-([CDHS]): url\(.*? d='([^']+)'")
# Where a card's one pip goes: in the middle, or on the edge that a fan leaves showing.
_MIDDLE, _TOP = "translate(3.5 7.5) scale(.13)", "translate(2 1.3) scale(.052)"
_LEFT, _RIGHT = "translate(1.7 2.5) scale(.07)", "translate(11.3 2.5) scale(.07)"
_SHAPES = (
    '<rect id="face" width="20" height="28" rx="2.4" fill="#fdf9ee" stroke="#8f866f"'
    ' stroke-width=".6"/>'
    '<g id="back"><use href="#face"/><rect x="1.4" y="1.4" width="17.2" height="25.2" rx="1.3"'
    ' fill="#962a2e"/><path d="m10 8.5 4 5.5-4 5.5-4-5.5z" fill="#e9c46a"/></g>'
    '<rect id="space" x=".5" y=".5" width="19" height="27" rx="2.2" fill="#000" fill-opacity=".14"'
    ' stroke="#e9c46a" stroke-opacity=".75"/>'
)


class _Spot(NamedTuple):
    x: float
    y: float
    shows: Card | str  # a card, or the name of the pile that is empty here, or "back"
    pip: str = _MIDDLE


def miniatures(cards_css: str) -> Iterator[tuple[str, str]]:
    """The file name and SVG text of each picture. The suits' outlines come from `cards_css`."""
    suits = "".join(
        f'<path id="{letter}" d="{outline}"/>'
        for letter, outline in _SUIT_OUTLINE.findall(cards_css)
    )
    # Each has a deal of its own, since some games are laid out alike.
    for deal, game in enumerate({game.family: game for game in GAMES.values()}.values(), 1):
        yield f"game-{game.family}.svg", _picture(list(_arranged(game, game.deal(deal))), suits)


def _arranged(game: SiteGame, position: Position) -> Iterator[_Spot]:
    if game.places:
        return _places(game, game.places, position)
    fans_sideways = "<" in game.plans.grids[0]
    return (_wings if fans_sideways else _columns)(game, position)


def _top(game: Game, position: Position, pile: str) -> Card | str:
    cards = position.cards_at(pile)
    if not cards:
        return pile
    return "back" if game.hidden_at(position, pile) == len(cards) else cards[-1]


def _places(game: Game, places: Places, position: Position) -> Iterator[_Spot]:
    """Overlapping rows. The stock and the waste go in the top corners if free, or else below."""
    for pile, (x, y) in zip(game.tableau, places.spots, strict=True):
        pip = _TOP if game.is_covered(position, pile) else _MIDDLE
        yield _Spot(x * _ACROSS / 2, y * _HEIGHT / 2, _top(game, position, pile), pip)
    last = max(x for x, _ in places.spots)
    has_corners = all(x >= 4 for x, y in places.spots if y <= 2)
    spots = (0, last) if has_corners else (last / 2 - 1, last / 2 + 1)
    top = 0 if has_corners else (len(places.rows) + 1) * _HEIGHT / 2 + 2 * _GAP
    for pile, across in zip(game.stock_piles, spots, strict=False):
        yield _Spot(across * _ACROSS / 2, top, _top(game, position, pile))


def _columns(game: Game, position: Position) -> Iterator[_Spot]:
    """Columns under a row of the other piles. Foundations that do not fit there go at the side."""
    others = [pile for pile in game.piles if pile not in game.columns + game.foundations]
    for slot, pile in enumerate(others):
        yield _Spot(slot * _ACROSS, 0, _top(game, position, pile))
    first_slot = max(game.column_count - len(game.foundations), len(others))
    for index, pile in enumerate(game.foundations):
        if first_slot + len(game.foundations) <= max(game.column_count, 7):
            yield _Spot((first_slot + index) * _ACROSS, 0, _top(game, position, pile))
        else:
            x = game.column_count * _ACROSS + _GAP
            yield _Spot(x, index * _DOWN, _top(game, position, pile))
    for slot, (column, hidden) in enumerate(zip(position.columns, position.hidden, strict=True)):
        for depth, card in enumerate(column):
            y = _DOWN + _GAP + depth * 7.5
            pip = _MIDDLE if depth == len(column) - 1 else _TOP
            yield _Spot(slot * _ACROSS, y, "back" if depth < hidden else card, pip)


def _wings(game: Game, position: Position) -> Iterator[_Spot]:
    """Columns laid sideways, either side of the foundations."""
    for row, pile in enumerate(game.foundations):
        yield _Spot(0, row * _DOWN, _top(game, position, pile))
    for index, column in enumerate(position.columns):
        row, side = divmod(index, 2)
        for depth, card in enumerate(column):
            x = (_ACROSS + 5 + depth * 10) * (1 if side else -1)
            pip = _MIDDLE if depth == len(column) - 1 else _LEFT if side else _RIGHT
            yield _Spot(x, row * _DOWN, card, pip)


def _picture(spots: list[_Spot], suits: str) -> str:
    left = min(spot.x for spot in spots)
    width = max(spot.x for spot in spots) + _WIDTH - left
    height = max(spot.y for spot in spots) + _HEIGHT
    unit = max(width / 8, height / 5) + 0.5
    box = (left + width / 2 - 4 * unit, height / 2 - 2.5 * unit, 8 * unit, 5 * unit)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="240" height="150"'
        f' viewBox="{" ".join(f"{number:g}" for number in box)}">'
        f"<defs>{_SHAPES}{suits}</defs>{''.join(map(_drawn, spots))}</svg>\n"
    )


def _drawn(spot: _Spot) -> str:
    if isinstance(spot.shows, Card):
        ink = "#bf2528" if spot.shows.is_red else "#1d1b20"
        shapes = '<use href="#face"/>' + _pip(SUIT_LETTERS[spot.shows.suit], ink, spot)
    elif spot.shows in FOUNDATIONS:
        shapes = '<use href="#space"/>' + _pip(spot.shows[1], "#e9c46a", spot)
    else:
        shapes = '<use href="#back"/>' if spot.shows == "back" else '<use href="#space"/>'
    return f'<g transform="translate({spot.x:g} {spot.y:g})">{shapes}</g>'


def _pip(suit: str, ink: str, spot: _Spot) -> str:
    return f'<use href="#{suit}" fill="{ink}" transform="{spot.pip}"/>'
