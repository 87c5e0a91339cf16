"""Principles of games that hide cards in their columns: Klondike, Yukon, Spider and their kin."""

from __future__ import annotations

from itertools import pairwise

from patience.help.principles.view import Play, Principle, Slip, View
from patience.rules.cards import KING, UNKNOWN, Card, Cards
from patience.rules.game import Game
from patience.rules.notation import PILE_INDEX, WASTE
from patience.words import say


def _turn_up(view: View, play: Play) -> Slip | None:
    best = view.deepest_turn
    if not best or play.hides == best.hides:
        return None
    if view.game.stock.onto_columns and (play.hides or play.empties):
        return None  # where an empty column is worth so much, digging deepest does not pay
    if play.hides:
        words = say("The {card} hid more cards than the {other}.", card=best.card, other=play.card)
        return Slip(words, (best.card, play.card))
    words = say("The {card} could have moved and turned up a card.", card=best.card)
    return Slip(words, (best.card,))


def _no_rush(view: View, play: Play) -> Slip | None:
    if not play.goes_home or play.hides:
        return None
    card, seen = play.card, view.seen
    homeless = [
        rider
        for rider in sorted(view.riders[card])
        if view.lowest_home[rider.suit] < view.height(rider) - 1
    ]
    for rider in homeless:
        if rider in view.heads:
            words = say("At home, the {card} cannot hold the {rider}.", card=card, rider=rider)
            return Slip(words, (card, rider))
    built = {
        upper
        for cards in seen.columns
        for lower, upper in pairwise(cards)
        if upper in view.riders[lower]
    }
    if play.column is None or built.issuperset(homeless):
        return None
    words = say("The {card} went home while a lower card might still need it.", card=card)
    return Slip(words, (card,))


def _leads_to_turn(view: View, card: Card) -> bool:
    """Does a card that lies on face-down ones fit on this one, at once or with one between?"""
    riders = view.riders[card]
    return any(
        head in riders or any(head in view.riders[rider] for rider in riders) for head in view.heads
    )


def _king(view: View, play: Play) -> Slip | None:
    spaces = view.seen.columns.count(())
    if play.empties and not play.goes_home:
        waiting = sum(card.rank == KING for card in (*view.heads, *view.seen.waste[-1:]))
        if waiting <= spaces:
            return Slip(say("That emptied a column with no king waiting for it."), (play.card,))
    if not play.to_space or spaces > 1 or _leads_to_turn(view, play.card):
        return None
    has_rival = any(other.to_space and _leads_to_turn(view, other.card) for other in view.plays)
    courts = [head for head in view.heads if head.rank > 10 and head != play.card]
    if not courts or (play.hides and not has_rival):
        return None
    card = max(courts, key=lambda head: (head.rank < KING, head.rank))
    words = say(
        "The {king} took the last empty column, and is no help to the {card}.",
        king=play.card,
        card=card,
    )
    return Slip(words, (play.card, card))


def _is_idle_take(view: View, play: Play) -> bool:
    is_built = play.move.source == WASTE and (play.onto is not None or play.to_space)
    return is_built and bool(view.heads) and not _leads_to_turn(view, play.card)


def _purpose(view: View, play: Play) -> Slip | None:
    if not _is_idle_take(view, play):
        return None
    words = say("No card that lay on face-down cards was waiting for the {card}.", card=play.card)
    return Slip(words, (play.card,))


def _next_pass(view: View, play: Play) -> Slip | None:
    seen, card = view.seen, play.card
    if play.is_draw or play.move.source != WASTE or seen.pass_number == view.game.pass_limit:
        return None
    if not play.goes_home and not view.riders[card].isdisjoint(view.heads):
        return None
    kept = _worth_of_pass(view, seen.waste + seen.stock)
    shifted = _worth_of_pass(view, seen.waste[:-1] + seen.stock)
    kept.pop(card, None)
    if sum(shifted.values()) < sum(kept.values()):
        wanted = max(sorted(kept.keys() - shifted.keys()), key=kept.__getitem__)
        words = say(
            "Taking the {card} shifted the stock, so the next pass would skip the {wanted}.",
            card=card,
            wanted=wanted,
        )
        return Slip(words, (card,))
    is_needed = not view.heads or (play.goes_home and view.height(card) <= 2)
    if is_needed or len(seen.stock) < view.game.draw_size:
        return None
    if sum(shifted.values()) > sum(kept.values()):
        return None
    words = say("Taking the {card} turned up nothing, and shifted the cards after it.", card=card)
    return Slip(words, (card,))


def _worth_of_pass(view: View, cards: Cards) -> dict[Card, int]:
    """The known cards that a pass brings to the top and that can be played: 2 if useful, else 1."""
    size = view.game.draw_size
    return {
        card: 1 + (view.is_due(card) or _leads_to_turn(view, card))
        for card in cards[size - 1 :: size] + cards[-1:]
        if card != UNKNOWN and view.has_place(card, view.seen)
    }


def _tidy(view: View, play: Play) -> Slip | None:
    for other in view.plays if play.is_draw else ():
        if _is_worth_playing(view, other):
            return play_before_drawing(other.card)
    return None


def play_before_drawing(card: Card) -> Slip:
    return Slip(say("The {card} could have been played before the draw.", card=card), (card,))


def _is_worth_playing(view: View, play: Play) -> bool:
    game = view.game
    if play.hides:
        return True
    if play.goes_home:
        return not _no_rush(view, play)
    if play.move.source == WASTE:
        return not (_can_wait(game) and _is_idle_take(view, play)) and not play.to_cell
    is_in_sequence = play.uncovers is not None and play.card in view.riders[play.uncovers]
    is_built = play.onto is not None and not is_in_sequence
    return game.stock.onto_columns and (is_built or _run_made(view, play) > 0)


def _can_wait(game: Game) -> bool:
    """Does every card of the waste come to the top again?"""
    return game.draw_size == 1 and game.pass_limit is None


def _uncover(view: View, play: Play) -> Slip | None:
    card = play.uncovers
    if card is None or play.goes_home or view.is_due(card):
        return None
    if not view.riders[card].isdisjoint(view.heads):
        return None
    words = say(
        "That only uncovered the {card}, which could neither go home nor help to turn up a card.",
        card=card,
    )
    return Slip(words, (card,))


def _last_place(view: View, play: Play) -> Slip | None:
    if play.onto is None or play.hides:
        return None
    columns, riders = view.seen.columns, view.riders
    for twin in sorted(riders[play.onto] - {play.card}):
        hosts = [card for cards in columns for card in cards if twin in riders[card]]
        for cards in columns:
            if twin not in cards or view.is_due(twin):
                continue
            beneath = cards[: cards.index(twin)]  # it can never go on one of these
            is_built = bool(beneath) and beneath[-1] in hosts
            if not is_built and [host for host in hosts if host not in beneath] == [play.onto]:
                words = say(
                    "The {card} took the only place in view for the {twin}.",
                    card=play.card,
                    twin=twin,
                )
                return Slip(words, (play.card, twin))
    return None


def _run_made(view: View, play: Play) -> int:
    """The length of the run in suit that a move makes, or 0 if it leaves one as long."""
    if play.onto is None or play.onto.suit != play.card.suit:
        return 0
    joined = _in_suit_from_top(view.seen.columns[PILE_INDEX[play.move.target]])
    size = play.move.size
    own = 0 if play.column is None else _in_suit_from_top(view.seen.columns[play.column])
    return joined + size if joined + size > own else 0


def _in_suit_from_top(cards: Cards) -> int:
    rank, suit = cards[-1]
    length = 1
    while length < len(cards) and cards[-length - 1] == (rank + length, suit):
        length += 1
    return length


def _in_suit(view: View, play: Play) -> Slip | None:
    if play.is_draw:
        return None
    made, (source, target, _) = _run_made(view, play), play.move
    for other in view.plays:
        is_rival = not made or source == other.move.source or target == other.move.target
        if is_rival and _run_made(view, other) > made:
            assert other.onto
            words = say(
                "The {card} would have made a longer run in suit on the {under}.",
                card=other.card,
                under=other.onto,
            )
            return Slip(words, (other.card, other.onto))
    return None


def _gain(view: View, play: Play) -> int:
    """The runs that can be built on another card after a move, and what it does for its column."""
    columns = view.after(play).columns
    shown = [cards for cards in columns if cards and cards[-1] != UNKNOWN]
    wanted = {card for cards in shown for card in view.riders[cards[-1]]}
    movable = sum(cards[-_in_suit_from_top(cards)] in wanted for cards in shown)
    dug = 0 if play.column is None else _digging_on(view, columns, play.column)
    return movable + dug + (play.hides > 0) + 2 * play.empties


def _digging_on(view: View, columns: tuple[Cards, ...], column: int) -> int:
    """The runs that can leave a column in turn, and more if that turns up a card or empties it."""
    left, count = columns[column], 0
    tops = [cards[-1] for at, cards in enumerate(columns) if cards and at != column]
    while left and left[-1] != UNKNOWN:
        size = _in_suit_from_top(left)
        host = next((top for top in tops if left[-size] in view.riders[top]), None)
        if host is None:
            return count
        tops[tops.index(host)] = left[-1]
        left, count = left[:-size], count + 1
    return count + (1 if left else 2)


def _follow(view: View, play: Play) -> Slip | None:
    rivals = [
        other
        for other in (view.plays if play.onto or play.to_space else ())
        if other.move.target == play.move.target and other != play and not _lend(view, other)
    ]
    if not rivals:
        return None
    best = max(rivals, key=lambda other: _gain(view, other))
    if _gain(view, best) <= _gain(view, play):
        return None
    words = say("The {card} wanted the same place, and would have gained more.", card=best.card)
    return Slip(words, (best.card,))


def _lend(view: View, play: Play) -> Slip | None:
    if not play.to_space or play.hides:
        return None
    if play.uncovers and view.has_place(play.uncovers, view.seen):
        return None
    words = say("The {card} filled an empty column, and freed no card to move on.", card=play.card)
    return Slip(words, (play.card,))


def _hides_cards(game: Game) -> bool:
    return game.hides_cards


def _most_riders(game: Game) -> int:
    return max(map(len, game.riders.values()))


def _takes_only_kings(game: Game) -> bool:
    return {card.rank for card in game.deck if game.fills_space(card)} == {KING}


def takes_any_card(game: Game) -> bool:
    return all(map(game.fills_space, game.deck))


TURN_UP = Principle(
    "turn-up",
    say("Prefer moves that turn up cards"),
    say("When a move turns up a face-down card, play it before the others."),
    _turn_up,
    _hides_cards,
)
NO_RUSH = Principle(
    "no-rush",
    say("Don't rush every card home"),
    say("Before you send a card home, ask what could still be built on it."),
    _no_rush,
    lambda game: game.home.builds_up and _most_riders(game) > 1,
)
KING_IN_MIND = Principle(
    "king",
    say("Have a king in mind before you empty a column"),
    say("The king that you choose sets the colours, so look at which queens are waiting."),
    _king,
    lambda game: game.hides_cards and _takes_only_kings(game),
)
PURPOSE = Principle(
    "purpose",
    say("Take from the waste for a reason"),
    say("The card will come round again. Take it when it helps to turn up a card."),
    _purpose,
    lambda game: game.hides_cards and _can_wait(game),
)
NEXT_PASS = Principle(
    "next-pass",
    say("In draw three, mind the next pass"),
    say("Take one card from the waste, and every later group of three shifts by a place."),
    _next_pass,
    lambda game: game.draw_size == 3 and game.pass_limit != 1,
)
TIDY = Principle(
    "tidy",
    say("Look again before you draw"),
    say("A draw covers what is in play. First make every move that gains something."),
    _tidy,
    lambda game: game.has_stock,
)
UNCOVER = Principle(
    "uncover",
    say("Uncover cards that you can use"),
    say("Move a heap to free a card that can go home, or that helps to turn up another."),
    _uncover,
    _hides_cards,
)
LAST_PLACE = Principle(
    "last-place",
    say("Don't take a card's last place"),
    say("Two cards fit each place. Before you move one, ask where the other will go."),
    _last_place,
    lambda game: _most_riders(game) == 2 and not game.has_twins,
)
IN_SUIT = Principle(
    "in-suit",
    say("Build long runs in suit"),
    say("A run in one suit moves together. Make those moves first, and the longest of them."),
    _in_suit,
)
FOLLOW = Principle(
    "follow",
    say("Look one move further"),
    say("When two cards want the same place, choose the one that leaves more moves."),
    _follow,
)
LEND = Principle(
    "lend",
    say("Make an empty column pay"),
    say("Fill it only to turn up a card, or to free one that can move on."),
    _lend,
    takes_any_card,
)
