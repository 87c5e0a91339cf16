"""The opening position that a shuffled deck gives under a game's rules."""

from __future__ import annotations

from itertools import islice

from patience.rules.cards import Card
from patience.rules.position import Position, in_rows, replaced
from patience.rules.rules import Rules
from patience.rules.values.dealing import Dealing
from patience.rules.values.home import Foundations


def laid_open(rules: Rules, cards: list[Card]) -> Position:
    """The cards face up across the table, row after row, with every other pile empty."""
    count, reserve = rules.pile_count, rules.reserve
    table = Position(
        columns=tuple(tuple(cards[column::count]) for column in range(count)),
        hidden=(0,) * count,
        cells=(None,) * rules.cell_count,
        spread=(None,) * reserve.cards if reserve.spread else (),
    )
    return in_rows(rules.places.sizes, table) if rules.places else table


def opening(rules: Rules, cards: list[Card]) -> Position:
    home, position, cards = rules.home, laid_open(rules, []), list(cards)
    for card in rules.cards_dealt_home:
        cards.remove(card)
        position = _with_home(rules, position, card)

    dealing, left = rules.dealing or _across(rules), iter(cards)
    columns: list[list[Card]] = [[] for _ in dealing.cards]
    for turn, card in zip(dealing.turns(), left, strict=False):
        if dealing.sends_home and isinstance(home, Foundations) and home.takes(position, card):
            position = _with_home(rules, position, card)
        else:
            columns[turn].append(card)
    cells = (next(left) if n in dealing.cells else None for n in range(1, rules.cell_count + 1))
    position = position._replace(
        columns=tuple(map(tuple, columns)), hidden=dealing.face_down, cells=tuple(cells)
    )
    reserve = tuple(islice(left, rules.reserve.cards))
    if rules.reserve.spread:
        position = position._replace(spread=reserve)
    else:
        position = position._replace(reserve=reserve)
    if home.first_card == "dealt":
        position = _with_home(rules, position, next(left))
    return home.settled(position._replace(stock=tuple(left)))


def _across(rules: Rules) -> Dealing:
    rows, longer = divmod(len(rules.deck) - rules.cards_beside_table, rules.pile_count)
    cards = tuple(rows + (column < longer) for column in range(rules.pile_count))
    return Dealing(cards, (0,) * rules.pile_count)


def _with_home(rules: Rules, position: Position, card: Card) -> Position:
    if not isinstance(rules.home, Foundations):
        return position._replace(waste=(card,))
    if not position.cards_home:
        position = position._replace(base=card.rank)
    position, heights = rules.home.before_taking(position, card), position.foundations
    return position._replace(foundations=replaced(heights, card.suit, heights[card.suit] + 1))
