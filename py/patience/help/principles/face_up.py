"""Principles of games whose columns lie face up: FreeCell, Castle and their kin."""

from __future__ import annotations

from patience.help.principles.face_down import takes_any_card
from patience.help.principles.view import Play, Principle, Slip, View
from patience.rules.cards import Card, Cards
from patience.rules.notation import PILE_INDEX
from patience.words import say

_OUT_OF_REACH = 200  # deeper than any column


def _buried_due_card(view: View, play: Play) -> tuple[int, Card]:
    """Of the cards that a move leaves in its column, the nearest that is due, and how deep."""
    assert play.column is not None
    left = view.seen.columns[play.column][: -play.move.size]
    for depth, card in enumerate(reversed(left)):
        if view.is_due(card):
            return depth, card
    return _OUT_OF_REACH, play.card


def _nearness(view: View, play: Play) -> int:
    is_dug = play.column is not None and not play.goes_home
    return -_buried_due_card(view, play)[0] if is_dug else -_OUT_OF_REACH


def _nearness_by_building(view: View, play: Play) -> int:
    return -_OUT_OF_REACH if play.to_cell else _nearness(view, play)


def _dig(view: View, play: Play) -> Slip | None:
    if play.column is None or play.goes_home:
        return None
    best = view.outdoing(play, _nearness if play.parks else _nearness_by_building)
    if not best:
        return None
    _, card = _buried_due_card(view, best)
    words = say("The {card} was wanted at home, and another move dug nearer to it.", card=card)
    return Slip(words, (card,))


def _low_cards(view: View, play: Play) -> Slip | None:
    beneath = view.seen.columns[PILE_INDEX[play.move.target]] if play.onto else ()
    for card in reversed(beneath):
        if view.is_due(card):
            words = say(
                "That put another card over the {card}, which is wanted at home.", card=card
            )
            return Slip(words, (card,))
    return None


def _is_idle(view: View, play: Play) -> bool:
    """Does it uncover a card that has nowhere to go, and takes none out of a cell?"""
    card = play.uncovers
    if card is None or play.goes_home or not view.riders[card].isdisjoint(view.seen.cells):
        return False
    return not view.has_place(card, view.after(play) if play.onto else view.seen)


def _buries(view: View, play: Play) -> Slip | None:
    if not (play.uncovers and _is_idle(view, play)):
        return None
    words = say(
        "That only uncovered the {card}, which could not go home or onto another card.",
        card=play.uncovers,
    )
    return Slip(words, (play.uncovers,))


def _last_cell(view: View, play: Play) -> Slip | None:
    seen = view.seen
    if not play.to_cell or seen.cells.count(None) > 1 or () in seen.columns or play.empties:
        return None
    after = view.after(play)
    others = [card for card in seen.cells if card]
    if any(view.has_place(card, after) for card in others) or not _is_idle(view, play):
        return None
    words = say("The {card} took the last free cell, and won none back.", card=play.card)
    return Slip(words, (play.card,))


def _keep_runs(view: View, play: Play) -> Slip | None:
    under = play.uncovers
    if not (under and play.parks and play.card in view.riders[under]) or view.is_due(under):
        return None
    words = say("The {card} already had a place on the {under}.", card=play.card, under=under)
    return Slip(words, (play.card, under))


def _space(view: View, play: Play) -> Slip | None:
    if play.to_space:
        best = max((other.card for other in view.plays if other.to_space), key=view.height)
        if view.height(best) > view.height(play.card):
            words = say("The {card} is higher, and could have had the empty column.", card=best)
            return Slip(words, (best,))
    if play.is_draw or () in view.seen.columns:
        return None
    best_play = view.outdoing(play, _clears_column)
    if not best_play:
        return None
    words = say("Starting with the {card}, a column could have been emptied.", card=best_play.card)
    return Slip(words, (best_play.card,))


def _clears_column(view: View, play: Play) -> bool:
    """Can the rest of its column follow, card by card, home or onto other columns?"""
    if play.column is None or play.parks:
        return False
    left: Cards = view.seen.columns[play.column][: -play.move.size]
    if left and not view.has_place(left[-1], view.seen) and left[-1] not in view.riders[play.card]:
        return False
    tops = [cards[-1] for at, cards in enumerate(view.after(play).columns) if at != play.column]
    for card in reversed(left):
        if not view.is_due(card):
            host = next((top for top in tops if card in view.riders[top]), None)
            if host is None:
                return False
            tops[tops.index(host)] = card
    return True


DIG = Principle(
    "twos",
    say("Dig out the low cards early"),
    say("Find the cards that the foundations want next, and dig for the easiest to reach."),
    _dig,
)
LOW_CARDS = Principle(
    "low-cards",
    say("Don't cover low cards"),
    say("Before you build on a column, look in it for a card that is wanted at home."),
    _low_cards,
)
BURIES = Principle(
    "buries",
    say("Ask what each move buries"),
    say("A move uses up a landing place. Name what you gain before you play it."),
    _buries,
)
LAST_CELL = Principle(
    "last-cell",
    say("Guard the last free cell"),
    say("With every cell full, little can move. Fill the last only when you can see what follows."),
    _last_cell,
)
KEEP_RUNS = Principle(
    "keep-runs",
    say("Keep runs together"),
    say("A card in sequence takes up no room. Don't spend a cell or an empty column on it."),
    _keep_runs,
)
SPACE = Principle(
    "space",
    say("Work towards an empty column"),
    say("Clear a column whose cards all have somewhere to go, and refill it with a high card."),
    _space,
    takes_any_card,
)
