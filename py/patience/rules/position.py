"""Where every card lies at one moment of any game."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import NamedTuple, TypeVar

from patience.rules.cards import (
    ACE,
    CLUBS,
    DIAMONDS,
    HEARTS,
    KING,
    RANK_LETTERS,
    SPADES,
    SUITS,
    Card,
    Cards,
)
from patience.rules.notation import (
    CELLS,
    COLUMNS,
    FOUNDATIONS,
    KIND,
    PILE_INDEX,
    PLACES,
    RESERVE,
    STOCK,
    WASTE,
    Kind,
)

_T = TypeVar("_T")

_CELLS = {pile: PILE_INDEX[pile] for pile in CELLS}
_TABLEAU = {pile: PILE_INDEX[pile] for pile in (*COLUMNS, *PLACES)}
# One-suit Spider stacks eight whole runs on one foundation.
_HOME_CARDS = tuple(tuple(Card(rank, suit) for rank in range(1, KING + 1)) * 8 for suit in SUITS)


class Position(NamedTuple):
    """Immutable and hashable. Parts that a game does not have stay empty.

    A game of places keeps each as a column of one card or none.
    """

    columns: tuple[Cards, ...]  # buried card first
    hidden: tuple[int, ...]  # how many cards of each column lie face down
    foundations: tuple[int, ...] = (0, 0, 0, 0)  # cards home in each suit, C D H S
    cells: tuple[Card | None, ...] = ()
    stock: Cards = ()  # next card drawn first
    waste: Cards = ()  # playable card last
    pass_number: int = 1
    reserve: Cards = ()  # playable card last, and the others face down
    spread: tuple[Card | None, ...] = ()  # a reserve that is spread face up
    base: int = ACE  # the rank that the foundations start from
    second_foundations: tuple[int, ...] = (0, 0, 0, 0)  # those home on each suit's lower pile

    def __str__(self) -> str:
        return write_layout(self, has_stock=bool(self.stock or self.waste))

    def cards_at(self, pile: str) -> Cards:
        """The cards of a pile, top card last."""
        if pile in _TABLEAU:
            return self.columns[_TABLEAU[pile]]
        if pile in _CELLS:
            card = self.cells[_CELLS[pile]]
            return (card,) if card else ()
        if pile == WASTE:
            return self.waste
        if pile == STOCK:
            return self.stock[::-1]
        if pile == RESERVE:
            return self.reserve
        index = PILE_INDEX[pile]
        if KIND[pile] is Kind.FOUNDATION:
            is_second, suit = divmod(index, len(SUITS))
            second, start = self.second_foundations[suit], self.base - ACE
            height = second if is_second else self.foundations[suit] - second
            return _HOME_CARDS[suit][start : start + height]
        card = self.spread[index]
        return (card,) if card else ()

    def hidden_at(self, pile: str) -> int:
        """How many cards of a pile lie face down. `Game.hidden_at` knows of an open stock too."""
        if pile in _TABLEAU:
            return self.hidden[_TABLEAU[pile]]
        if pile == RESERVE:
            return len(self.reserve[:-1])
        return len(self.stock) if pile == STOCK else 0

    def height_of(self, card: Card) -> int:
        """The card's place on a foundation, from 1 to 13."""
        return (card.rank - self.base) % KING + 1

    @property
    def cards_home(self) -> int:
        return sum(self.foundations)

    @property
    def cards_hidden(self) -> int:
        """How many lie face down on the table, the stock aside."""
        return sum(self.hidden) + len(self.reserve[:-1])

    def cards_in_play(self) -> Iterator[Card]:
        singles = filter(None, self.cells + self.spread)
        return chain(*self.columns, singles, self.stock, self.waste, self.reserve)

    def shifted(self, source: str, target: str | None, size: int = 1) -> Position:
        """With a pile's top cards on another, or home if that is None. Nothing is checked."""
        columns, hidden, home, cells, stock, waste, passes, reserve, spread, base, seconds = self
        cards = self.cards_at(source)
        moved = cards[-size:]
        if source in _TABLEAU:
            index = _TABLEAU[source]
            columns = replaced(columns, index, cards[:-size])
            if hidden[index] == len(cards) - size > 0:
                hidden = replaced(hidden, index, hidden[index] - 1)
        elif source == WASTE:
            waste = waste[:-1]
        elif source == STOCK:
            stock = stock[1:]
        elif source == RESERVE:
            reserve = reserve[:-1]
        elif source in _CELLS:
            cells = replaced(cells, _CELLS[source], None)
        elif KIND[source] is Kind.RESERVE:
            spread = replaced(spread, PILE_INDEX[source], None)
        else:
            suit = moved[0].suit
            home = replaced(home, suit, home[suit] - 1)
            if len(cards) == seconds[suit]:  # the second pile is never the higher
                seconds = replaced(seconds, suit, len(cards) - 1)
        if target is None:
            suit = moved[0].suit
            home = replaced(home, suit, home[suit] + size)
        elif target in _TABLEAU:
            index = _TABLEAU[target]
            columns = replaced(columns, index, columns[index] + moved)
        elif target == WASTE:
            waste += moved
        else:
            cells = replaced(cells, PILE_INDEX[target], moved[0])
        parts = columns, hidden, home, cells, stock, waste, passes, reserve, spread, base, seconds
        return tuple.__new__(type(self), parts)


class PlacedPosition(Position):
    """A position of a game of places, which knows the sizes of its rows."""

    __slots__ = ()
    rows: tuple[int, ...] = ()

    def __str__(self) -> str:
        table = self._replace(foundations=(0, 0, 0, 0))  # they count the cards removed
        return write_layout(table, has_stock=bool(self.stock or self.waste), rows=self.rows)

    def __reduce__(self) -> tuple[object, ...]:
        return in_rows, (self.rows, Position(*self))


def in_rows(rows: tuple[int, ...], position: Position) -> Position:
    return _kind_with(rows)(*position)


@cache
def _kind_with(rows: tuple[int, ...]) -> type[Position]:
    return type("Position", (PlacedPosition,), {"__slots__": (), "rows": rows})


def replaced(items: tuple[_T, ...], index: int, item: _T) -> tuple[_T, ...]:
    changed = list(items)
    changed[index] = item
    return tuple(changed)


def write_layout(
    position: Position, *, has_stock: bool, has_base: bool = False, rows: tuple[int, ...] = ()
) -> str:
    """The position as layout text. `rows` gives the places in each row, if it has no columns."""
    lines = []
    if has_stock:
        lines.append(_line("Talon:", position.stock))
    if position.waste:
        lines.append(_line("Waste:", position.waste))
    if position.pass_number > 1:
        lines.append(f"Pass: {position.pass_number}")
    if position.reserve:
        lines.append(f"Reserve: {_pile(position.reserve, len(position.reserve) - 1)}")
    if any(position.spread):
        lines.append(_line("Reserve:", (card or "-" for card in position.spread)))
    if has_base or position.base != ACE:
        lines.append(f"Base: {RANK_LETTERS[position.base - 1]}")
    if position.cards_home:
        suits = (HEARTS, CLUBS, DIAMONDS, SPADES)
        piles = (position.cards_at(pile) for suit in suits for pile in FOUNDATIONS[suit::4])
        # Spider stacks whole runs, and each is named.
        tops = (pile[at : at + KING][-1] for pile in piles for at in range(0, len(pile), KING))
        lines.append(_line("Foundations:", ("-".join(str(top)[::-1]) for top in tops)))
    if any(position.cells):
        lines.append(_line("Freecells:", (card or "-" for card in position.cells)))
    columns = map(_pile, position.columns, position.hidden)
    if rows:
        lines += [" ".join(pile or "-" for pile in islice(columns, size)) for size in rows]
    else:
        lines += [pile or ":" for pile in columns]
    return "\n".join(lines) + "\n"


def _pile(cards: Cards, down: int) -> str:
    return " ".join([*(f"<{card}>" for card in cards[:down]), *map(str, cards[down:])])


def _line(label: str, words: Iterable[object]) -> str:
    return " ".join([label, *map(str, words)])
