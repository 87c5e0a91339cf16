"""Turns the piles read from layout text into a position, if the game can have it."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from patience.errors import LayoutError
from patience.rules.card_names import SUIT_NAMES
from patience.rules.cards import ACE, KING, SUITS, Card, Cards
from patience.rules.game import Game
from patience.rules.layout.reader import Layout, Pile, fault
from patience.rules.position import Position
from patience.rules.values.home import Foundations
from patience.rules.values.stock import DealtStock

_MOST_CARDS_NAMED = 8


def checked_position(game: Game, layout: Layout) -> Position:
    _check_parts(game, layout)
    foundations = _foundations(game, layout)
    _check_cards(game, layout, foundations)
    for column in layout.columns:
        _check_column(game, column)
    if _deals_rows(game) and len(layout.stock) % game.column_count:
        size = f"a multiple of {game.column_count} cards, not {len(layout.stock)}"
        raise fault(layout.lines["stock"], f"{game.title}'s stock must hold {size}.")
    return Position(
        columns=tuple(column.cards for column in layout.columns),
        hidden=tuple(column.hidden for column in layout.columns),
        foundations=foundations,
        cells=(*layout.cells, *[None] * game.cell_count)[: game.cell_count],
        stock=layout.stock,
        waste=layout.waste,
        pass_number=layout.pass_number,
    )


def _deals_rows(game: Game) -> bool:
    """Does a draw put a card on every column, rather than on a waste?"""
    return isinstance(game.stock, DealtStock)


def _check_parts(game: Game, layout: Layout) -> None:
    lines = layout.lines
    if layout.stock and not game.has_stock:
        raise fault(lines["stock"], f"{game.title} has no stock.")
    if layout.waste and not game.draw_size:
        raise fault(lines["waste"], f"{game.title} has no waste.")
    if any(layout.cells[game.cell_count :]):
        count = f"only {game.cell_count}" if game.cell_count else "no"
        raise fault(lines["cells"], f"{game.title} has {count} cells.")
    if layout.pass_number > 1 and not game.draw_size:
        raise fault(lines["pass"], f"{game.title} has no second pass.")
    if game.pass_limit and layout.pass_number > game.pass_limit:
        allowed = f"{game.pass_limit} passes, so there is no pass {layout.pass_number}"
        raise fault(lines["pass"], f"{game.name} allows {allowed}.")


def _foundations(game: Game, layout: Layout) -> tuple[int, ...]:
    heights = [0 for _ in SUITS]
    for suit, height in layout.foundations:
        line = layout.lines["foundations"]
        if isinstance(game.home, Foundations) and heights[suit]:
            raise fault(line, f"the {SUIT_NAMES[suit]} foundation is given twice.")
        if not isinstance(game.home, Foundations) and height % KING:
            raise fault(line, f"only whole runs go home in {game.title}: write S-K for each.")
        heights[suit] += height
    return tuple(max(height, ACE) if game.home.aces_first else height for height in heights)


def _check_cards(game: Game, layout: Layout, foundations: tuple[int, ...]) -> None:
    """Every card of the deck is there once, and so is every column."""
    home = tuple(Card(n % KING + 1, suit) for suit in SUITS for n in range(foundations[suit]))
    cells = tuple(card for card in layout.cells if card)
    parts = {"foundations": home, "stock": layout.stock, "waste": layout.waste, "cells": cells}
    piles = [Pile(layout.lines.get(part, 0), cards) for part, cards in parts.items()]
    piles = sorted(piles + layout.columns)
    deck = Counter(game.deck)
    missing = tuple((deck - Counter(card for pile in piles for card in pile.cards)).elements())
    if missing and layout.doubts and len(layout.columns) < game.column_count:
        raise layout.doubts[-1]
    if not layout.columns:
        raise LayoutError("The layout has no columns: write one a line, like QD 4D TD 7S.")
    if len(layout.columns) != game.column_count:
        raise _wrong_column_count(game, layout, missing)
    seen: dict[Card, list[int]] = {}
    for pile in piles:
        for card in pile.cards:
            earlier = seen.setdefault(card, [])
            if len(earlier) == deck[card]:
                reason = _why_surplus(game, card, earlier, layout.lines.get("foundations", 0))
                raise fault(pile.line, reason + (f" {_lacking(missing)}." if missing else ""))
            earlier.append(pile.line)
    if missing:
        raise LayoutError(f"{_lacking(missing)}{_short_line(game, layout)}.")


def _wrong_column_count(game: Game, layout: Layout, missing: Cards) -> LayoutError:
    count = len(layout.columns)
    reason = f"{game.title} has {game.column_count} columns, but the layout has {count}"
    if count > game.column_count:
        return fault(layout.columns[game.column_count].line, f"{reason}.")
    if missing:
        return LayoutError(f"{reason}. {_lacking(missing)}.")
    return LayoutError(f"{reason}: write a colon on a line of its own for an empty one.")


def _why_surplus(game: Game, card: Card, earlier: list[int], foundations_line: int) -> str:
    named = f"the {card.name} ({card})"
    if not earlier:
        return f"{named} is not used in {game.name}."
    if len(earlier) > 1:
        lines = ", ".join(map(str, dict.fromkeys(earlier)))
        return f"{named} is there more than {len(earlier)} times: see also line {lines}."
    if not earlier[0]:
        return f"{named} is there twice, as the aces start on the foundations in {game.title}."
    place = "its foundation, " if earlier[0] == foundations_line else ""
    return f"{named} is there twice: it is also on {place}line {earlier[0]}."


def _lacking(missing: Cards) -> str:
    if len(missing) == 1:
        return f"The {missing[0].name} ({missing[0]}) is missing"
    named = " ".join(map(str, missing[:_MOST_CARDS_NAMED]))
    more = " and more" if len(missing) > _MOST_CARDS_NAMED else ""
    return f"{len(missing)} cards are missing: {named}{more}"


def _short_line(game: Game, layout: Layout) -> str:
    """A missing card has no line, but an opening deal shows which line lacks one."""
    deal = game.deal(1)
    stock = Pile(layout.lines.get("stock", 0), layout.stock)
    pairs = zip([stock, *layout.columns], [deal.stock, *deal.columns], strict=True)
    odd = [(pile, len(dealt)) for pile, dealt in pairs if len(pile.cards) != len(dealt)]
    if len(odd) != 1 or not odd[0][0].line or len(odd[0][0].cards) > odd[0][1]:
        return ""
    pile, size = odd[0]
    return f", perhaps from line {pile.line}, which has {len(pile.cards)} where a deal has {size}"


def _check_column(game: Game, column: Pile) -> None:
    line, cards, hidden = column
    if hidden and not game.hides_cards:
        raise fault(line, f"{game.title} has no face-down cards.")
    if hidden and hidden == len(cards):
        raise fault(line, f"the top card, {cards[-1]}, cannot lie face down.")
    # With one card of a column dealt face up and none dealt later, the rest were built on it.
    all_built = game.hides_cards and not _deals_rows(game)
    run = 1
    for under, card in pairwise(cards[hidden:]):
        run = run + 1 if game.moves_with(card, under) else 1
        if all_built and run == 1:
            advice = f"write a face-down card as <{under}>"
            raise fault(line, f"{card} cannot lie on a face-up {under} in {game.title}: {advice}.")
        if run == KING and not isinstance(game.home, Foundations):
            raise fault(line, "a whole run from king to ace belongs under Foundations.")
