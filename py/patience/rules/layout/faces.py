"""Which cards lie face down, in a layout that does not mark them."""

from __future__ import annotations

from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.layout.parts import Layout, Pile
from patience.rules.position import Position


def with_faces(game: Game, layout: Layout) -> Layout:
    """A new deal has that deal's face-down cards, and an unseen card lies face down."""
    if not game.hides_cards:
        return layout
    piles = layout.columns
    may_guess = "faces" not in layout.wheres and not any(pile.hidden for pile in piles)
    table = game.laid_open([])._replace(
        columns=tuple(pile.cards for pile in piles),
        stock=layout.stock.cards,
        waste=layout.waste.cards,
        pass_number=layout.pass_number,
    )
    hidden = implied_hidden(game, table)
    columns = (
        _turned_down(pile, down) if may_guess or (game.places and UNKNOWN in pile.cards) else pile
        for pile, down in zip(piles, hidden, strict=True)
    )
    return layout._replace(columns=tuple(columns))


def implied_hidden(game: Game, position: Position) -> tuple[int, ...]:
    """How many cards of each pile would be taken as face down, if none were marked."""
    deal = game.deal(1)
    if game.places:
        piles = zip(game.tableau, position.columns, deal.hidden, strict=True)
        return tuple(
            int(bool(down and held) and game.is_covered(position, p)) for p, held, down in piles
        )
    if has_dealt_table(game, position):
        return deal.hidden
    return tuple(
        max((at for at, card in enumerate(cards[:-1], 1) if card == UNKNOWN), default=0)
        for cards in position.columns
    )


def has_dealt_table(game: Game, position: Position) -> bool:
    """Are the columns as a deal leaves them? Cards may have been drawn onto the waste."""
    deal = game.deal(1)
    turned, dealt = (len(each.stock + each.waste) for each in (position, deal))
    return list(map(len, position.columns)) == list(map(len, deal.columns)) and turned == dealt


def _turned_down(pile: Pile, count: int) -> Pile:
    down = (entry._replace(is_face_down=True) for entry in pile.entries[:count])
    return pile._replace(entries=(*down, *pile.entries[count:]))
