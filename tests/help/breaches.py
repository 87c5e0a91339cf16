"""What must hold of a move for each sentence of a principle to be true."""

from collections import Counter

from patience.rules.cards import KING, Card
from patience.rules.notation import HOME, STOCK_MOVES, WASTE


class Scene:
    """Answers from the rules alone, with none of the principles' code."""

    def __init__(self, game, position, seen, move):
        self.game, self.before, self.seen, self.move = game.at(position), position, seen, move
        self.after = game.apply_unchecked(position, move)

    def head(self, move):
        cards = self.before.cards_at(move.source)
        return cards[-move.size if move.source in self.game.columns else -1]

    def is_moved(self, card):
        return self.move not in STOCK_MOVES and self.head(self.move) == card

    def ways(self, card):
        """The legal moves of a card, and where each leads."""
        moves = [m for m in self.game.moves(self.before) if m not in STOCK_MOVES]
        return [
            (m, self.game.apply_unchecked(self.before, m)) for m in moves if self.head(m) == card
        ]

    def turned(self, after):
        return sum(self.before.hidden) - sum(after.hidden)

    def heads(self):
        return [c[h] for c, h in zip(self.before.columns, self.before.hidden, strict=True) if h]

    def is_due(self, card):
        piles = (
            self.before.cards_at(pile) for pile in self.game.foundations if pile[1] == str(card)[1]
        )
        return self.game.home.builds_up and self.before.height_of(card) - 1 in map(len, piles)

    def can_settle(self, card):
        tops = (cards[-1] for cards in self.after.columns if cards)
        return self.is_due(card) or any(self.game.builds_on(card, top) for top in tops)

    def places_in_view(self, card):
        """The face-up cards that take it, but for those under it."""
        shown = [c[h:] for c, h in zip(self.before.columns, self.before.hidden, strict=True)]
        assert any(card in cards for cards in shown)
        free = [cards[cards.index(card) :] if card in cards else cards for cards in shown]
        return [host for cards in free for host in cards if self.game.builds_on(card, host)]

    def is_uncovered(self, card):
        return self.before.cards_at(self.move.source)[-self.move.size - 1] == card

    def fills_space(self):
        return self.move.target in self.game.columns and not self.before.cards_at(self.move.target)

    def place(self, card):
        return self.before.columns.index((card,))

    def behind(self, place):
        covered = [at for at, covers in enumerate(self.game.places.covers) if place in covers]
        return {*covered, *(further for at in covered for further in self.behind(at))}

    def run_after(self, first):
        """How many cards can go in one run, up to six."""
        reached, length = [self.game.apply_unchecked(self.seen, first)], 0
        while reached and length < 6:
            moves = ((at, move) for at in reached for move in self.game.home_moves(at))
            reached, length = [self.game.apply_unchecked(*pair) for pair in moves], length + 1
        return length

    def hosts_left(self, card):
        left = Counter(self.game.deck) - Counter(self.before.waste)
        return sum(count for other, count in left.items() if self.game.home.joins(card, other))

    def next_pass(self, position):
        cards = position.waste + position.stock
        return cards[2::3] + cards[-1:]

    def is_stranded(self, card):
        place = self.place(card)
        hopeless = self.behind(place) | {p for p in range(28) if place in self.behind(p)}
        partners = [other for other in self.after.cards_in_play() if other.rank + card.rank == KING]
        return all((c,) in self.after.columns and self.place(c) in hopeless for c in partners)

    def can_clear(self, position, pile):
        moves = [m for m in self.game.moves_from(position, pile) if m.size == 1]
        moves = [m for m in moves if m.target == HOME or position.cards_at(m.target)]
        afters = (self.game.apply_unchecked(position, move) for move in moves)
        is_clear = not position.cards_at(pile) or position.reserve != self.before.reserve
        return is_clear or any(self.can_clear(after, pile) for after in afters)

    def suited(self, cards):
        run = [Card(cards[-1].rank + n, cards[-1].suit) for n in range(KING)]
        return next((n for n, card in enumerate(cards[::-1][:KING]) if card != run[n]), len(cards))


# By the start of each sentence, what must hold if it is said.
TRUTHS = {
    "The {card} could have moved and turned": lambda s, card: (
        not s.turned(s.after)
        and any(s.before.hidden_at(m.source) > a.hidden_at(m.source) for m, a in s.ways(card))
    ),
    "The {card} hid more": lambda s, card, other: (
        s.is_moved(other)
        and any(
            s.before.hidden_at(m.source) > s.before.hidden_at(s.move.source)
            for m, _ in s.ways(card)
        )
    ),
    "At home, the": lambda s, card, rider: (
        s.is_moved(card) and s.move.target == HOME and s.game.builds_on(rider, card)
    ),
    "The {card} went home while": lambda s, card: (
        s.is_moved(card)
        and s.move.target == HOME
        and any(s.game.builds_on(other, card) for other in s.after.cards_in_play())
    ),
    "That emptied a column": lambda s: (
        not s.after.cards_at(s.move.source)
        and sum(card.rank == KING for card in (*s.heads(), *s.before.waste[-1:]))
        < s.after.columns.count(()) + s.fills_space()
    ),
    "The {king} took the last": lambda s, king, card: (
        s.is_moved(king)
        and s.fills_space()
        and s.before.columns.count(()) == 1
        and not s.game.builds_on(card, king)
    ),
    "No card that lay": lambda s, card: (
        s.is_moved(card) and not any(s.game.builds_on(head, card) for head in s.heads())
    ),
    "Taking the {card} shifted": lambda s, card, wanted: (
        s.is_moved(card)
        and wanted in s.seen.cards_in_play()
        and s.next_pass(s.before).count(wanted) > s.next_pass(s.after).count(wanted)
    ),
    "Taking the {card} turned up nothing": lambda s, card: (
        s.is_moved(card) and s.move.source == WASTE and s.before.stock and not s.turned(s.after)
    ),
    "The {card} could have been played before": lambda s, card: (
        s.move in STOCK_MOVES and s.ways(card)
    ),
    "That only uncovered the {card}, which could neither": lambda s, card: (
        s.is_uncovered(card)
        and not s.is_due(card)
        and not any(s.game.builds_on(head, card) for head in s.heads())
    ),
    "The {card} took the only place in view": lambda s, card, twin: (
        s.is_moved(card) and s.places_in_view(twin) == [s.before.cards_at(s.move.target)[-1]]
    ),
    "The {card} would have made a longer run": lambda s, card, under: (
        card == (under.rank - 1, under.suit)
        and any(s.before.cards_at(m.target)[-1:] == (under,) for m, _ in s.ways(card))
    ),
    "The {card} wanted the same": lambda s, card: any(
        move.target == s.move.target and move != s.move for move, _ in s.ways(card)
    ),
    "The {card} filled an empty": lambda s, card: (
        s.is_moved(card) and s.fills_space() and not s.turned(s.after)
    ),
    "The {card} was wanted at home": lambda s, card: s.is_due(card),
    "That put another card": lambda s, card: (
        s.is_due(card) and card in s.before.cards_at(s.move.target)
    ),
    "That only uncovered the {card}, which could not": lambda s, card: (
        s.is_uncovered(card) and not s.can_settle(card)
    ),
    "The {card} took the last free": lambda s, card: (
        s.is_moved(card) and all(s.after.cells) and not all(s.before.cells)
    ),
    "The {card} already had": lambda s, card, under: (
        s.is_moved(card) and s.is_uncovered(under) and s.game.builds_on(card, under)
    ),
    "The {card} is higher": lambda s, card: (
        s.fills_space()
        and s.before.height_of(card) > s.before.height_of(s.head(s.move))
        and any(m.target == s.move.target for m, _ in s.ways(card))
    ),
    "Starting with the": lambda s, card: any(
        s.can_clear(after, move.source) for move, after in s.ways(card) if move.source[0] == "t"
    ),
    "The {card} would have begun": lambda s, card: any(
        s.run_after(move) > s.run_after(s.move) for move, _ in s.ways(card)
    ),
    "The {card} lay in a longer": lambda s, card: any(
        len(s.before.cards_at(m.source)) > len(s.before.cards_at(s.move.source))
        for m, _ in s.ways(card)
    ),
    "The {card} could have gone": lambda s, card: (
        card.rank in (1, KING) and any(m.target == WASTE for m, _ in s.ways(card))
    ),
    "That spent the": lambda s, card, other: (
        s.is_moved(card) and s.move.target == WASTE and s.game.home.joins(other, card)
    ),
    "Fewer cards were left": lambda s, card, other: (
        s.is_moved(other) and s.hosts_left(card) < s.hosts_left(other)
    ),
    "The {card} would have turned up more": lambda s, card: any(
        s.turned(after) > s.turned(s.after) for _, after in s.ways(card)
    ),
    "The {card} lay in a lower": lambda s, card: (
        s.game.places.spots[s.place(card)][1] > s.game.places.spots[s.place(s.head(s.move))][1]
    ),
    "That took the last partner": lambda s, card: s.is_stranded(card),
    "That spent a partner": lambda s, card: (
        (card,) in s.after.columns
        and any(s.before.cards_at(pile)[-1].rank + card.rank == KING for pile in s.move[:2])
    ),
    "The {card} could have left": lambda s, card: (
        (card,) in s.after.columns
        and any(f"p{s.place(card) + 1}" in move for move in s.game.moves(s.before))
    ),
    "The {card} covered more": lambda s, card, other: (
        (other,) not in s.after.columns
        and len(s.behind(s.place(card))) > len(s.behind(s.place(other)))
    ),
}


def opening_of(words):
    [start] = [start for start in TRUTHS if words.text.startswith(start)]
    return start


def is_true(scene, words):
    return TRUTHS[opening_of(words)](scene, **words.values)
