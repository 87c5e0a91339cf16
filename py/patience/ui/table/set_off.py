"""The first frame of a move: its cards set off, and nothing else is drawn.

They stay in their old piles' elements, as a card that changes its parent is drawn afresh.
"""

from __future__ import annotations

from patience.rules.cards import Card
from patience.rules.position import Position
from patience.ui.table.board import Board
from patience.ui.table.geometry import Point
from patience.ui.table.slides import Journey, is_cascade, slide_together, turn_of
from patience.ui.table.sprites import Sprite


def set_off(board: Board, position: Position) -> None:
    """`Board.show` must follow, and finds these cards already on their way."""
    geometry, game = board.geometry, board.geometry.game
    kept = {
        name: pile.common_length(cards)
        for name, pile in board.piles.items()
        if (cards := position.cards_at(name)) != board.position.cards_at(name)
    }
    loose: dict[Card, list[Sprite]] = {}
    for name, count in kept.items():
        for sprite in board.piles[name].sprites[count:]:
            loose.setdefault(sprite.card, []).append(sprite)
    ends: dict[Journey, Point] = {}
    for name, count in kept.items():
        if arrivals := position.cards_at(name)[count:]:
            spot, offsets = geometry.spots[name], geometry.fan(position, name).offsets
            for index, card in enumerate(arrivals, count):
                sprite, (x, y) = loose[card].pop(), offsets[index]
                turns = sprite.is_face_up != (index >= game.hidden_at(position, name))
                ends[Journey(sprite, sprite.at, turns, sprite.z, index)] = spot.x + x, spot.y + y
    first = [journey for journey in ends if not journey.sprite.is_buried]
    if is_cascade(board.position, position):
        first = sorted(first, key=turn_of)[:1]
    for journey in first:
        board.lift(journey.sprite)
        board.put(journey.sprite, ends[journey])
    slide_together(board.motion, first)
    for sprites in loose.values():
        for sprite in sprites:
            sprite.animation = board.motion.fly_away(sprite.element, geometry)
    board.element.setAttribute("data-settling", "")
