"""A small picture of a position's table cards. It names none that lies face down."""

from __future__ import annotations

from binascii import b2a_base64

from patience.games import SiteGame
from patience.rules.cards import Card
from patience.rules.position import Position
from patience.ui.platform.dom import Element, h

_WIDTH, _HEIGHT, _STEP = 10, 14, 11  # of a card, and from one column to the next
_LEAST_DEPTH, _STRIP = 38, 3.5
_STYLE = (
    "rect{fill:#fff;stroke:#0006;stroke-width:.5}.d{fill:#9c2b30;stroke:#fffb}"
    "text{font:bold 8px sans-serif;text-anchor:middle}"
)


def thumbnail(game: SiteGame, position: Position) -> Element:
    spots = game.places.spots if game.places else ()
    cards: list[tuple[float, float, Card | None, bool]] = []
    for index, (column, down) in enumerate(zip(position.columns, position.hidden, strict=True)):
        across, row = spots[index] if spots else (2 * index, 0)
        for depth, card in enumerate(column):
            y = row * _HEIGHT / 2 + depth * _STRIP
            is_named = depth == len(column) - 1
            cards.append((across * _STEP / 2, y, card if depth >= down else None, is_named))
    width = (max((x for x, _ in spots), default=2 * len(position.columns) - 2) / 2 + 1) * _STEP
    height = max([_LEAST_DEPTH, *(y + _HEIGHT for _, y, *_ in cards)])
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 {width + 1} {height + 2}">'
        f"<style>{_STYLE}</style>{''.join(_card(*card) for card in cards)}</svg>"
    )
    address = "data:image/svg+xml;base64," + b2a_base64(svg.encode(), newline=False).decode()
    return h("img.miniature", src=address, alt="", width=120, height=75)


def _card(x: float, y: float, card: Card | None, is_named: bool) -> str:
    box = f'x="{x}" y="{y}" width="{_WIDTH}" height="{_HEIGHT}" rx="1"'
    if card is None:
        return f'<rect class="d" {box}/>'
    rank, colour = str(card)[0].replace("T", "10"), "#bf2528" if card.is_red else "#1d1b20"
    text = f'<text x="{x + _WIDTH / 2}" y="{y + 7}" fill="{colour}">{rank}</text>'
    return f"<rect {box}/>{text if is_named else ''}"
