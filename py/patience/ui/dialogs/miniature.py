"""A small picture of any game's deal, laid out as the table would."""

from __future__ import annotations

from patience.games import SiteGame
from patience.ui.platform.dom import Element, h
from patience.ui.table.layout import lay_out

_WIDTH, _HEIGHT = 800, 500  # of the table that it is a picture of


def miniature(game: SiteGame) -> Element:
    position, geometry = game.deal(1), lay_out(game, _WIDTH, _HEIGHT)
    picture = h("i.miniature.drawn", aria_hidden="true")
    picture.style.cssText = (
        f"--w:{geometry.card_width / _WIDTH:.2%};--h:{geometry.card_height / _HEIGHT:.2%}"
    )
    for pile, spot in geometry.spots.items():
        cards, hidden = position.cards_at(pile), game.hidden_at(position, pile)
        looks = [
            "back" if index < hidden else "red" if card.is_red else "black"
            for index, card in enumerate(cards)
        ]
        # Of cards that lie squared, only the top one is drawn.
        shown = dict(zip(geometry.fan(position, pile).offsets, looks, strict=True))
        for (x, y), look in (shown or {(0, 0): "space"}).items():
            card = h(f"i.{look}")
            card.style.cssText = (
                f"left:{(spot.x + x) / _WIDTH:.2%};top:{(spot.y + y) / _HEIGHT:.2%}"
            )
            picture.append(card)
    return picture
