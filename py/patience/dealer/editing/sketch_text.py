"""A sketch as layout text, and the position that it gives once it obeys the rules."""

from __future__ import annotations

from contextlib import suppress

from patience.dealer.editing.sketch import blank, lacks_base
from patience.errors import LayoutError
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.layout.census import home_parts
from patience.rules.layout.checks import check_parts, position_of
from patience.rules.layout.parts import Pile
from patience.rules.layout.reader import read_text
from patience.rules.layout.text import TOO_LONG, layout_text, parse_layout, read_layout
from patience.rules.position import Position
from patience.words import Words


def write_sketch(game: Game, sketch: Position) -> str:
    return layout_text(game, sketch, has_base=game.has_base and not lacks_base(game, sketch))


def read_sketch(game: Game, text: str) -> Position:
    """Raises the layout's own error if the text does not even have the game's shape."""
    if not text.strip():
        return blank(game)
    try:
        return parse_layout(game, text)
    except LayoutError as error:
        with suppress(LayoutError):
            if error.words != TOO_LONG and (sketch := _as_written(game, text)):
                return sketch
        raise


def guess_about(game: Game, text: str) -> Words | None:
    """How the text was read, if it could have been meant otherwise."""
    with suppress(LayoutError):
        return read_layout(game, text).guess
    return None


def checked(game: Game, text: str) -> Position:
    """As `parse_layout`, but a player who joins a game late may not know what the waste hides."""
    try:
        return parse_layout(game, text)
    except LayoutError:
        sketch = read_sketch(game, text)
        if UNKNOWN not in sketch.waste[:-1] or sketch.waste[-1] == UNKNOWN:
            raise
    known = tuple(card for card in sketch.waste if card != UNKNOWN)
    unseen = tuple(card for card in sketch.waste if card == UNKNOWN)
    # The census counts them as well in the stock, behind a card that is sure to have a name.
    stand_in = sketch._replace(stock=(known[0], *sketch.stock, *unseen), waste=known[1:])
    position = parse_layout(game, write_sketch(game, stand_in))
    return position._replace(stock=sketch.stock, waste=sketch.waste)


def _as_written(game: Game, source: str) -> Position | None:
    """With a line for each column or row, whatever its cards."""
    text = read_text(source)
    layout = text.layout
    check_parts(game, layout._replace(stock=Pile(), waste=Pile(), cells=(), reserve=()))
    piles = [line.pile for line in text.lines]
    if game.places:
        slots = (slot for line in text.lines for slot in line.slots)
        piles = [Pile(entries=(slot,) if slot else ()) for slot in slots]
    is_base_open = lacks_base(game, blank(game)) and not layout.foundations
    home = blank(game) if is_base_open else home_parts(game, layout)
    sketch = position_of(game, layout._replace(columns=tuple(piles)), home)
    fits = (
        len(piles) == len(game.tableau)
        and len(layout.cells) <= game.cell_count
        and len(layout.reserve) <= game.reserve.cards
        and (game.has_stock or not sketch.stock)
        and (game.has_waste or not sketch.waste)
        and len(list(sketch.cards_in_play())) + sketch.cards_home <= 2 * len(game.deck)
    )
    return sketch if fits and not text.doubts and text.heading != "rows" else None
