"""Rules as tables, and piles that are made once, numbered, and shared between positions.

A card is 4 x height + suit, both from 0, so a base rank needs no more thought. A set of cards is a
mask. A position is a tuple of numbers: the foundations, the stock, the cells, the reserve, and then
the columns. Every empty pile is 0.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import cache, lru_cache
from random import Random
from typing import cast

from patience.engines.general.weights import Weights
from patience.rules.cards import ACE, DECK, KING, SUITS, Card
from patience.rules.game import Game
from patience.rules.position import Position
from patience.rules.safety import heights_needed
from patience.rules.values import columns
from patience.rules.values.home import Winning

HOME, STOCK, CELLS, RESERVE, FIRST_COLUMN = range(5)
CARDS = range(len(DECK))
ALL = (1 << len(DECK)) - 1
DOWN = 64  # added to a card that lies face down

# A pile's marks are masks side by side: its strays, the cards that it takes, the strays that could
# leave it, its face-down cards, those that the stock turns next, and those near its top.
_TAKES, _MOVABLE, HIDDEN, _SOON, _NEAR = (len(DECK) * lane for lane in range(1, 6))
_NEARNESS = [sum(1 << _NEAR + len(DECK) * lane for lane in range(depth, 4)) for depth in range(4)]
_SOON_CARDS = 3
_DOWNWARDS = (columns.DOWN_IN_ANY_SUIT, columns.DOWN_IN_SUIT, columns.DOWN_IN_ALTERNATE_COLOURS)
_LOWER_IN_SUIT = [sum(1 << lower for lower in range(card % 4, card, 4)) for card in CARDS]
_WHOLE_SUITS = tuple(bytes(range(48 + suit, -1, -4)) for suit in SUITS)

State = tuple[int, ...]
# The cards that leave a pile, what is left of it, where in it they lay, and if they lay on a host.
Lift = tuple[bytes, int, int, bool]


def cards_in(mask: int) -> Iterator[int]:
    while mask:
        yield (card := mask.bit_length() - 1)
        mask ^= 1 << card


def packed(position: Position, cards: Iterable[Card | None], hidden: int = 0) -> bytes:
    return bytes(
        4 * (position.height_of(card) - 1) + card.suit + DOWN * (index < hidden)
        for index, card in enumerate(filter(None, cards))
    )


def can_pack(game: Game, position: Position) -> bool:
    """Can piles state it? Not with a whole suit that waits for the next move to leave."""
    is_waiting = game.home.takes_whole_suits and game.home.settled(position) != position
    is_plain = game.places or game.stock.is_face_up or game.winning is Winning.TABLE_CLEAR
    return game.home.has_foundations and not (is_plain or is_waiting)


class Tables:
    """What the search needs to know of a game. A card's riders may be built on it, its host."""

    def __init__(self, game: Game) -> None:
        deck = sorted(DECK, key=lambda card: (card.rank - game.base) % KING)
        self.riders = game.building.riders
        self.hosts = [sum((self.riders[h] >> card & 1) << h for h in CARDS) for card in CARDS]
        self.fillers = sum(game.fills_space(deck[card]) << card for card in CARDS)
        # By suit and the height of its lower foundation: the cards that it lets be safe.
        needs = [heights_needed(game)[card] for card in deck]
        self.safe_at = [
            [
                sum((needs[card][suit] <= height) << card for card in CARDS)
                for height in range(KING + 1)
            ]
            for suit in SUITS
        ]
        self.moves_heaps = game.lifting == columns.ANY_FACE_UP
        self.moves_singly = game.lifting == columns.ONE_CARD
        # Where cards move singly, a run still moves as one step, by way of the cells and spaces.
        together = None if self.moves_singly else game.lifting.together
        self.followers = together.riders if together else self.riders
        self.longest = [
            [self._longest(game, free, spaces) for spaces in range(game.column_count + 1)]
            for free in range(game.cell_count + 1)
        ]
        # Twins differ only in their foundation. The first of them stands for both.
        roles = [(self.riders[card], self.hosts[card], self.followers[card]) for card in CARDS]
        has_twins = game.home.builds_up and any(self.riders)
        kinds = [roles.index(roles[card]) if has_twins else card for card in CARDS]
        self.twin_blind = bytes(kinds + [0] * (DOWN - len(CARDS))) + bytes(range(DOWN, 256))
        self.hosts_are_alike = (
            game.building in _DOWNWARDS
            and game.home.builds_up
            and self.followers == self.riders
            and not (self.moves_singly or game.lifting.through_cells or game.cell_count)
        )

    def _longest(self, game: Game, free: int, spaces: int) -> int:
        if self.moves_singly:
            return free + 1 << (spaces if self.fillers == ALL else 0)
        return game.lifting.room(free, spaces) if game.lifting.through_cells else len(game.deck)


tables_of = lru_cache(maxsize=16)(Tables)


class Pile:
    """Never changed once it has been made. `lifts` fills as it is asked for."""

    __slots__ = ("cards", "cursor", "lifts", "offers", "passes", "takes", "tops")

    def __init__(self, cards: bytes, tops: int = 0, offers: int = 0, takes: int = 0) -> None:
        self.cards = cards
        self.tops = tops  # the cards that could leave alone
        self.offers = offers or tops  # and those that could leave with others on them
        self.takes = takes
        self.lifts: dict[int, list[Lift]] = {}
        self.cursor = self.passes = 0  # of a stock: the cards in the waste, and the passes to come


class Home(Pile):
    """The foundations. Its cards are their heights: each suit's higher pile, then the lower."""

    __slots__ = ("after", "forced", "near", "playable")

    after: dict[int, int]
    playable: int
    forced: int  # go home as soon as they can
    near: int  # the marks that count as near


class Piles:
    """Makes the piles of one search, with their costs."""

    def __init__(self, game: Game, weights: Weights, is_hasty: bool, is_blind: bool = False):
        self._is_blind = is_blind  # costs do not depend on which cards lie face down
        self.game, self.tables, self.weights = game, tables_of(game), weights
        self.is_hasty = is_hasty
        self.draw_size, self.is_dealt = game.draw_size, game.stock.onto_columns
        self._is_endless = bool(game.draw_size) and game.pass_limit is None
        self.all = [Pile(b"")]
        self.homes = cast(list[Home], self.all)  # for the numbers that are foundations
        self.costs, self.marks = [0], [0]
        self.looks = [0]  # to be summed: the same for piles that a hasty pass does not tell apart
        self._looks: dict[Hashable, int] = {}
        self._random = Random(0)
        self._columns = {b"": 0}
        self._others: dict[Hashable, int] = {}
        self._wastes = {b"": (0, 0, 0)}

    def laid_out(self, position: Position) -> list[int]:
        game, lower = self.game, position.second_foundations
        higher = [total - low for total, low in zip(position.foundations, lower, strict=True)]
        row = packed(position, position.waste + position.stock)
        passes = max(0, (game.pass_limit or 0) - position.pass_number)
        tableau = zip(position.columns, position.hidden, strict=True)
        return [
            self.home(bytes([*higher, *lower] if game.has_twins else higher)),
            self.stock(row, len(position.waste), passes),
            self.singles(CELLS, packed(position, position.cells)),
            self.reserve(packed(position, position.reserve + position.spread)),
            *(self.column(packed(position, cards, hidden)) for cards, hidden in tableau),
        ]

    def column(self, cards: bytes) -> int:
        """With its top card turned up, and without a whole suit that would leave."""
        number = self._columns.get(cards)
        if number is None:
            if cards[-1] >= DOWN:
                number = self.column(cards[:-1] + bytes((cards[-1] - DOWN,)))
            elif self.game.home.takes_whole_suits and cards.endswith(_WHOLE_SUITS):
                number = self.column(cards[:-KING])
            else:
                number = self._new_column(cards)
            self._columns[cards] = number
        return number

    def home(self, heights: bytes) -> int:
        if number := self._others.get((HOME, heights, 0, 0)):
            return number
        home, game = Home(heights), self.game
        home.after, home.playable = {}, 0
        for index, height in enumerate(heights if game.home.builds_up else ()):
            card = 4 * height + index % 4
            if height and game.home.takes_back:
                home.offers |= 1 << card - 4
            if height < KING:
                home.playable |= 1 << card
        home.forced, haste = home.playable, max(0, self.weights.haste) * self.is_hasty
        for safe_at, height in zip(self.tables.safe_at, heights[-4:], strict=True):
            home.forced &= safe_at[min(height + haste, KING)]
        home.tops, home.near = home.offers, home.playable * _NEARNESS[0]
        return self._keep((HOME, heights, 0, 0), home, 0, 0)

    def shifted_home(self, heights: bytes, card: int, change: int) -> int:
        """The foundations with one card more, or one fewer."""
        suit, changed = card % 4, bytearray(heights)
        indexes = range(suit, len(heights), 4)[::change]  # so that the higher pile stays first
        changed[next(i for i in indexes if heights[i] == card // 4 + (change < 0))] += change
        return self.home(bytes(changed))

    def singles(self, slot: int, cards: bytes) -> int:
        """The cells, or a spread reserve."""
        key = (slot, bytes(sorted(cards)), 0, 0)
        if not cards or key in self._others:
            return self._others.get(key, 0)
        weights, mask = self.weights, sum({1 << card for card in cards})
        each = weights.card + (weights.in_cell if slot == CELLS else weights.in_reserve)
        marks = mask * (_NEARNESS[0] | 1 << _MOVABLE | 1)
        return self._keep(key, Pile(key[1], mask), each * len(cards), marks)

    def reserve(self, cards: bytes) -> int:
        if self.game.reserve.spread:
            return self.singles(RESERVE, cards)
        key = (RESERVE, cards, 0, 0)
        if not cards or key in self._others:
            return self._others.get(key, 0)
        mask, top = sum({1 << card for card in cards}), 1 << cards[-1]
        cost = (self.weights.card + self.weights.in_reserve) * len(cards)
        marks = mask | mask << HIDDEN | top << _MOVABLE | _near(cards)
        return self._keep(key, Pile(cards, top), cost, marks)

    def stock(self, row: bytes, cursor: int, passes: int) -> int:
        """The waste and the stock as one row, of which `cursor` cards lie in the waste."""
        weights, size = self.weights, self.draw_size
        # If a recycle leads to the same cards, the cursor matters only to the line's length.
        is_in_step = self._is_endless and (cursor == len(row) or not cursor % size)
        look = (STOCK, row, 0 if is_in_step else cursor, passes)
        key = (STOCK, row, cursor, passes) if self.is_hasty else look
        if not row or key in self._others:
            return self._others.get(key, 0)
        tops = 0
        for at in _within_reach(len(row), cursor, size * self._is_endless):
            tops |= 1 << row[at]
        pile = Pile(row, tops)
        pile.cursor, pile.passes = cursor, passes
        cost, marks = (weights.card + weights.in_stock) * len(row), tops << _MOVABLE
        if self._is_endless:
            marks |= tops * _NEARNESS[2]
        elif size:
            waste_cost, _, near = self._wastes.get(row[:cursor]) or self._waste(row[:cursor])
            cost, marks = cost + (0 if passes else waste_cost), marks | near
            for card in row[cursor + size - 1 : cursor + _SOON_CARDS * size : size]:
                marks |= 1 << card + _SOON
        return self._keep(key, pile, cost, marks, self._is_endless and self.is_hasty and look)

    def look(self, state: Sequence[int]) -> Hashable:
        """The same for positions that count as one. In a hasty pass it is a hash."""
        if self.is_dealt and state[STOCK]:
            return tuple(map(self.looks.__getitem__, state) if self.is_hasty else state)
        if self.is_hasty:
            return sum(map(self.looks.__getitem__, state))
        return (*state[:FIRST_COLUMN], *sorted(state[FIRST_COLUMN:]))

    def cost(self, state: Sequence[int]) -> tuple[int, int]:
        """A position's cost and its marks."""
        weights, costs, marks_of = self.weights, self.costs, self.marks
        cost = marks = 0
        for pile in state:
            cost += costs[pile]
            marks |= marks_of[pile]
        home, takes = self.homes[state[HOME]], marks >> _TAKES & ALL
        cost += (
            weights.option * (marks >> _MOVABLE & takes).bit_count()
            + weights.soon * (marks >> _SOON & (takes | home.playable)).bit_count()
            + weights.near * (marks & home.near).bit_count()
        )
        return cost, marks

    def strays(self, number: int) -> int:
        """How many different cards of a pile are face down or not built on another."""
        return (self.marks[number] & ALL).bit_count()

    def lifts(self, slot: int, pile: Pile, card: int) -> list[Lift]:
        """The ways to take a card that the pile offers."""
        cards, single = pile.cards, bytes((card,))
        lifts: list[Lift] = []
        if slot >= FIRST_COLUMN:
            riders, followers = self.tables.riders, self.tables.followers
            for at in reversed(range(len(cards))):
                under = cards[at - 1] if at else DOWN
                if cards[at] == card:
                    is_built = under < DOWN and bool(riders[under] >> card & 1)
                    rest = self.column(cards[:at])  # shorter still if a whole suit then leaves
                    lifts.append(
                        (cards[at:], rest, at, is_built and len(self.all[rest].cards) == at)
                    )
                if under >= DOWN or not followers[under] >> cards[at] & 1:
                    break
        elif slot == STOCK:
            for at in _within_reach(len(cards), pile.cursor, self.draw_size * self._is_endless):
                if cards[at] == card:
                    rest = self.stock(cards[:at] + cards[at + 1 :], at, pile.passes)
                    lifts.append((single, rest, at, False))
        elif slot == HOME:
            lifts.append((single, self.shifted_home(cards, card, -1), 0, False))
        else:
            at = cards.rindex(card)
            left = cards[:at] + cards[at + 1 :]
            rest = self.singles(CELLS, left) if slot == CELLS else self.reserve(left)
            lifts.append((single, rest, at, False))
        pile.lifts[card] = lifts
        return lifts

    def _waste(self, cards: bytes) -> tuple[int, int, int]:
        """The cost of a waste that will not be turned again, its cards, and its marks."""
        weights, card = self.weights, cards[-1]
        cost, under, _ = self._wastes.get(cards[:-1]) or self._waste(cards[:-1])
        cost += weights.waste_low * (KING - card // 4)
        cost += weights.waste_over_low * (under & (1 << (card & ~3)) - 1).bit_count() // 4
        self._wastes[cards] = cost, under | 1 << card, _near(cards)
        return self._wastes[cards]

    def _new_column(self, cards: bytes) -> int:
        tables, weights = self.tables, self.weights
        riders, hosts, followers = tables.riders, tables.hosts, tables.followers
        cost = weights.card * len(cards) + weights.column
        cost += weights.low_base * (KING - ACE - cards[0] % DOWN // 4)
        beneath = strays = hidden = offers = takes = carries = 0
        lowest = KING
        for depth, code in enumerate(cards):
            card = code % DOWN
            bit, height = 1 << card, card // 4
            is_stray = not takes & bit if depth else not (height == KING - ACE and code < DOWN)
            if is_stray or code >= DOWN:
                strays |= bit
                cost += weights.stray + weights.depth * depth
                if beneath & hosts[card]:
                    cost += weights.over_host + (
                        0 if hosts[card] & ~beneath else weights.over_hosts
                    )
                if height > lowest:
                    cost += weights.burying + weights.gap * (height - lowest)
            else:
                if depth and not carries & bit:
                    cost += weights.loose
                cost += weights.long_run * offers.bit_count()
                if height > lowest:
                    cost += weights.run_burying
            if beneath & _LOWER_IN_SUIT[card]:
                cost += weights.over_suit
            if depth:
                cost += weights.over_low * (KING - lowest)
            if code < DOWN or not self._is_blind:
                lowest, beneath = height if height < lowest else lowest, beneath | bit
            if code >= DOWN:
                hidden |= bit
                cost += weights.face_down
            else:
                offers = offers | bit if carries & bit else bit
                takes, carries = riders[card], followers[card]
        marks = strays | takes << _TAKES | (strays & offers) << _MOVABLE | hidden << HIDDEN
        look = cards.translate(tables.twin_blind)
        return self._keep(None, Pile(cards, bit, offers, takes), cost, marks | _near(cards), look)

    def _keep(self, key: Hashable, pile: Pile, cost: int, marks: int, look: Hashable = None) -> int:
        if key:
            self._others[key] = len(self.all)
        self.all.append(pile)
        self.costs.append(cost)
        self.marks.append(marks)
        drawn = self._random.getrandbits(56)
        self.looks.append(self._looks.setdefault(look, drawn) if look else drawn)
        return len(self.all) - 1


@cache
def _within_reach(count: int, cursor: int, endless_draw: int) -> list[int]:
    """Where a stock's playable cards lie: with endless passes, all that draws can turn."""
    if not endless_draw:
        return [cursor - 1] if cursor else []
    this_pass = range(cursor - 1, count, endless_draw) if cursor else ()
    return sorted({*this_pass, *range(endless_draw - 1, count, endless_draw), count - 1})


def _near(cards: bytes) -> int:
    marks = 0
    for lanes, card in zip(_NEARNESS, reversed(cards), strict=False):
        marks |= lanes << card % DOWN
    return marks
