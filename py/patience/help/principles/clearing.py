"""Principles of games that are won by clearing the table: Golf, TriPeaks, Pyramid and their kin."""

from __future__ import annotations

from functools import lru_cache

from patience.help.principles.face_down import play_before_drawing
from patience.help.principles.view import Play, Principle, Slip, View
from patience.rules.cards import ACE, KING, UNKNOWN, Card
from patience.rules.game import Game
from patience.rules.notation import PILE_INDEX
from patience.words import say

_FORESIGHT = 6  # the cards of a run that a person can follow


def _run_length(view: View, play: Play) -> int:
    """The longest run that begins with this card, among those that lie face up."""
    neighbours, piles = view.game.home.neighbours, view.seen.columns
    left = {at: len(cards) for at, cards in enumerate(piles) if cards}
    covers = view.game.places.covers if view.game.places else [()] * len(piles)

    def length_from(pile: int, depth: int) -> int:
        left[pile] -= 1
        wanted, longest = neighbours[piles[pile][left[pile]].rank], depth
        for at, count in left.items() if depth < _FORESIGHT else ():
            if count and piles[at][count - 1].rank in wanted and not any(map(left.get, covers[at])):
                longest = max(longest, length_from(at, depth + 1))
        left[pile] += 1
        return longest

    return length_from(PILE_INDEX[play.move.source], 1)


def _longest_run(view: View, play: Play) -> Slip | None:
    if play.is_draw:
        return play_before_drawing(view.plays[0].card) if view.plays else None
    best = view.outdoing(play, _run_length) if view.plays != [play] else None
    if not best:
        return None
    return Slip(say("The {card} would have begun a longer run.", card=best.card), (best.card,))


def _column_length(view: View, play: Play) -> int:
    return 0 if play.column is None else len(view.seen.columns[play.column])


def _long_column(view: View, play: Play) -> Slip | None:
    best = view.outdoing(play, _column_length)
    if not best:
        return None
    return Slip(say("The {card} lay in a longer column.", card=best.card), (best.card,))


def _still_to_come(view: View, rank: int) -> int:
    """How many cards of a rank are not in the waste."""
    return len(view.game.deck) // KING - sum(card.rank == rank for card in view.seen.waste)


def _is_end(view: View, play: Play) -> bool:
    return play.card.rank in (ACE, KING)


def _ends(view: View, play: Play) -> Slip | None:
    if best := view.outdoing(play, _is_end):
        words = say("The {card} could have gone, and gets few chances.", card=best.card)
        return Slip(words, (best.card,))
    end = {ACE + 1: ACE, KING - 1: KING}.get(play.card.rank)
    waiting = [card for cards in view.seen.columns for card in cards if card.rank == end]
    if not waiting or len(waiting) < _still_to_come(view, play.card.rank):
        return None
    if any(cards[-1].rank == end for cards in view.after(play).columns if cards):
        return None
    words = say(
        "That spent the {card}, which the {other} may need.", card=play.card, other=waiting[0]
    )
    return Slip(words, (play.card, waiting[0]))


def _scarcity(view: View, play: Play) -> int:
    return -sum(_still_to_come(view, rank) for rank in view.game.home.neighbours[play.card.rank])


def _count(view: View, play: Play) -> Slip | None:
    best = view.outdoing(play, _scarcity)
    if not best:
        return None
    words = say(
        "Fewer cards were left to take the {card} than the {other}.",
        card=best.card,
        other=play.card,
    )
    return Slip(words, (best.card, play.card))


def _places_of(view: View, play: Play) -> list[int]:
    """The places that a move empties."""
    return [PILE_INDEX[pile] for pile in play.move[:2] if pile in view.game.tableau]


def _cards_turned(view: View, play: Play) -> int:
    return sum(view.seen.hidden) - sum(view.after(play).hidden)


def _take_neighbours(view: View, play: Play) -> Slip | None:
    best = view.outdoing(play, _cards_turned) if view.plays != [play] else None
    if not best:
        return None
    return Slip(say("The {card} would have turned up more cards.", card=best.card), (best.card,))


def _row(view: View, play: Play) -> int:
    assert view.game.places
    return max((view.game.places.spots[place][1] for place in _places_of(view, play)), default=0)


def _peaks(view: View, play: Play) -> Slip | None:
    best = view.outdoing(play, _row)
    if not best:
        return None
    return Slip(say("The {card} lay in a lower row.", card=best.card), (best.card,))


@lru_cache(maxsize=32)
def _beneath(game: Game) -> list[set[int]]:
    """For each place, those that it covers, directly or through others."""
    assert game.places
    beneath: list[set[int]] = [set() for _ in game.places.covers]
    for place, covers in enumerate(game.places.covers):
        for cover in covers:
            beneath[cover] |= {place} | beneath[place]
    return beneath


def _waiting_for(view: View, play: Play) -> dict[int, Card]:
    """The table's other cards of the two ranks that a pair takes, by place."""
    if play.is_draw or play.goes_home:
        return {}
    ranks, taken = (play.card.rank, KING - play.card.rank), _places_of(view, play)
    return {
        place: cards[0]
        for place, cards in enumerate(view.seen.columns)
        if cards and cards[0].rank in ranks and place not in taken
    }


def _blocked(view: View, play: Play) -> Slip | None:
    waiting = _waiting_for(view, play)
    if len(waiting) < 2:
        return None
    ranks = [card.rank for card in view.seen.cards_in_play()]
    in_view = min(ranks.count(play.card.rank), ranks.count(KING - play.card.rank))
    # What has gone cannot be told from what is unseen, so this may be more than there are.
    pairs_left = min(len(view.game.deck) // KING, in_view + ranks.count(UNKNOWN.rank)) - 1
    beneath = _beneath(view.game)
    for place, card in waiting.items():
        out_of_reach = sum(
            other.rank != card.rank and (at in beneath[place] or place in beneath[at])
            for at, other in waiting.items()
        )
        if out_of_reach >= pairs_left:
            words = say("That took the last partner that the {card} could reach.", card=card)
            return Slip(words, (card,))
    return None


def _partners(view: View, play: Play) -> Slip | None:
    waiting = {} if _places_of(view, play) else _waiting_for(view, play)
    if not waiting:
        return None
    card = waiting[max(waiting)]
    return Slip(say("That spent a partner that the {card} may need.", card=card), (card,))


def _cleared(view: View, play: Play) -> int:
    """The cards that a move takes off the table. A king costs nothing, so it counts as two."""
    return len(_places_of(view, play)) * (1 + play.goes_home)


def _table_first(view: View, play: Play) -> Slip | None:
    best = max(view.plays, key=lambda other: _cleared(view, other), default=play)
    if play.goes_home or _cleared(view, best) <= _cleared(view, play):
        return None
    place = max(set(_places_of(view, best)) - set(_places_of(view, play)))
    card = view.seen.columns[place][0]
    return Slip(say("The {card} could have left the pyramid first.", card=card), (card,))


def _covers_more(view: View, play: Play) -> Slip | None:
    beneath, own = _beneath(view.game), set(play.move[:2])
    for other in () if play.is_draw or play.goes_home else view.plays:
        piles = [*(own - set(other.move[:2])), *(set(other.move[:2]) - own)]
        if len(piles) == 2 and all(pile in view.game.tableau for pile in piles):
            taken, left = (PILE_INDEX[pile] for pile in piles)
            if len(beneath[left]) > len(beneath[taken]):
                card, twin = view.seen.columns[left][0], view.seen.columns[taken][0]
                words = say(
                    "The {card} covered more cards than the {other}.", card=card, other=twin
                )
                return Slip(words, (card, twin))
    return None


def _has_places(game: Game) -> bool:
    return game.places is not None


LONGEST_RUN = Principle(
    "run",
    say("Trace the run before you tap"),
    say("Follow each way to its end, and begin with the card that leads furthest."),
    _longest_run,
)
LONG_COLUMN = Principle(
    "long-column",
    say("Take from the longer column"),
    say("An empty column is one choice fewer for the rest of the game, so keep them level."),
    _long_column,
    lambda game: not game.places,
)
ENDS = Principle(
    "ends",
    say("Look after the kings and aces"),
    say("Each has only one rank to go on. Play them early, and save queens and twos for them."),
    _ends,
    lambda game: ACE not in game.home.neighbours[KING],
)
COUNT = Principle(
    "count",
    say("Count the ranks that have gone"),
    say("Play first the card that has the fewest cards left to go on."),
    _count,
)
NEIGHBOURS = Principle(
    "neighbours",
    say("Take the card that turns one up"),
    say("More cards in view make longer runs, so take cards that lie next to a gap."),
    _take_neighbours,
    lambda game: game.hides_cards,
)
PEAKS = Principle(
    "peaks",
    say("Bring the peaks down together"),
    say("A lone peak offers few cards and eats the stock. Clear the lower rows first."),
    _peaks,
    _has_places,
)
BLOCKED = Principle(
    "blocked",
    say("Look for cards that block their partners"),
    say("A card can never pair with one that it covers. Save it a partner that it can reach."),
    _blocked,
    _has_places,
)
PARTNERS = Principle(
    "partners",
    say("Save partners for the pyramid"),
    say("Don't pair the stock with the waste while the pyramid holds either rank."),
    _partners,
)
TABLE_FIRST = Principle(
    "pyramid-first",
    say("Prefer a pair within the pyramid"),
    say("Only the pyramid has to go. Choose the move that takes most from it."),
    _table_first,
)
COVERS_MORE = Principle(
    "covers",
    say("Take the card that covers more"),
    say("Of two cards of one rank, take the one with more of the pyramid behind it."),
    _covers_more,
    _has_places,
)
