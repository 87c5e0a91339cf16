"""Rules as tables, and piles that are made once, numbered, and shared between positions.

A card is 4 x height + suit, both from 0, so a base rank needs no more thought. A set of cards is a
mask. A position is a tuple of numbers: the foundations, the stock, the cells, the reserve, and then
the columns. Every empty pile is 0.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache
from operator import itemgetter, lshift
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
BIT = [1 << card for card in CARDS]
_SINGLES = [bytes((card,)) for card in CARDS]
_BARE = 255  # in place of a card, under a short pile
_ON_TOP, _SECOND, _THIRD, _FOURTH = (
    [lanes << code % DOWN for code in range(_BARE)] + [0] for lanes in _NEARNESS
)
_PADDING = bytes([_BARE] * 3)
_DOWNWARDS = (columns.DOWN_IN_ANY_SUIT, columns.DOWN_IN_SUIT, columns.DOWN_IN_ALTERNATE_COLOURS)
_LOWER_IN_SUIT = [sum(1 << lower for lower in range(card % 4, card, 4)) for card in CARDS]
_WHOLE_SUITS = tuple(bytes(range(48 + suit, -1, -4)) for suit in SUITS)

State = tuple[int, ...]
# The cards that leave a pile, what is left of it, where in it they lay, and the host that they lay
# on, as a mask.
Lift = tuple[bytes, int, int, int]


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
        # For each foundation: its cards by height, with none below the first or above the last.
        suits = [[0, *BIT[suit::4], 0] for suit in SUITS]
        self.foundations = 2 * suits if game.home.builds_up else []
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

    __slots__ = ("cards", "lifts", "offers", "takes", "tops")

    def __init__(self, cards: bytes, tops: int = 0, offers: int = 0, takes: int = 0) -> None:
        self.cards = cards
        self.tops = tops  # the cards that could leave alone
        self.offers = offers or tops  # and those that could leave with others on them
        self.takes = takes
        self.lifts: dict[int, tuple[Lift, ...]] = {}  # by a mask of the cards that it offers


class Column(Pile):
    """Or a reserve that is one pile."""

    __slots__ = ("lowest", "members")

    lowest: int  # the least height in it
    members: int


class Stock(Pile):
    """The waste and the stock as one row."""

    __slots__ = ("cursor", "passes", "stage")

    cursor: int  # how many of its cards lie in the waste
    passes: int  # still to come
    stage: int  # falls as it is drawn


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
        empty = Stock(b"")
        empty.cursor = empty.passes = empty.stage = 0
        self.all: list[Pile] = [empty]
        self.homes = cast(list[Home], self.all)  # for the numbers that are foundations
        self.columns = cast(list[Column], self.all)
        self.stocks = cast(list[Stock], self.all)
        self.costs, self.marks = [0], [0]
        self.looks = [0]  # to be summed: the same for piles that a hasty pass does not tell apart
        self._looks: dict[Hashable, int] = {}
        self._random_bits = Random(0).getrandbits
        self._slots = tuple(range(FIRST_COLUMN + game.column_count))
        self._has_twins = game.has_twins
        self._haste = max(0, weights.haste) * is_hasty
        self._in_stock = weights.card + weights.in_stock
        self._option, self._soon, self._near = weights.option, weights.soon, weights.near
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

    def column(self, cards: bytes, first_part: int = 0) -> int:
        """With its top card turned up, and without a whole suit that would leave.

        `first_part` is a column that it begins with, whose cards need not be weighed again.
        """
        number = self._columns.get(cards)
        if number is None:
            if cards[-1] >= DOWN:
                number = self.column(cards[:-1] + bytes((cards[-1] - DOWN,)))
            elif self.game.home.takes_whole_suits and cards.endswith(_WHOLE_SUITS):
                number = self.column(cards[:-KING])
            else:
                number = self._new_column(cards, first_part)
            self._columns[cards] = number
        return number

    def home(self, heights: bytes) -> int:
        if number := self._others.get(heights):
            return number
        playable = offers = 0
        for cards, height in zip(self.tables.foundations, heights, strict=False):
            offers |= cards[height]
            playable |= cards[height + 1]
        forced, haste = playable, self._haste
        for safe_at, height in zip(self.tables.safe_at, heights[-4:], strict=False):
            forced &= safe_at[height + haste if height + haste < KING else KING]
        home = Home(heights, offers if self.game.home.takes_back else 0)
        home.after, home.playable, home.forced = {}, playable, forced
        home.near = playable * _NEARNESS[0]
        return self._keep(heights, home, 0, 0)

    def shifted_home(self, heights: bytes, card: int, change: int) -> int:
        """The foundations with one card more, or one fewer."""
        changed = bytearray(heights)
        index = card % 4 if change > 0 else card % 4 - 4  # so that the higher pile stays first
        if heights[index] != card // 4 + (change < 0):
            index += 4 * change
        changed[index] += change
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
        pile = Column(cards, top)
        pile.members, pile.lowest = mask, min(cards) // 4
        return self._keep(key, pile, cost, marks)

    def stock(self, row: bytes, cursor: int, passes: int) -> int:
        size, count = self.draw_size, len(row)
        # If a recycle leads to the same cards, the cursor matters only to the line's length.
        is_in_step = self._is_endless and (cursor == count or not cursor % size)
        look = (STOCK, row, 0 if is_in_step else cursor, passes)
        key = (STOCK, row, cursor, passes) if self.is_hasty else look
        if (number := self._others.get(key, 0)) or not row:
            return number
        cost, tops, marks = self._in_stock * count, 0, 0
        if self._is_endless:
            this_pass = b"" if is_in_step else row[cursor - 1 :: size]
            for card in this_pass + row[size - 1 :: size] + row[-1:]:
                tops |= BIT[card]
            marks = tops * _NEARNESS[2]
        elif size:
            tops = BIT[row[cursor - 1]] if cursor else 0
            waste_cost, _, near = self._wastes.get(waste := row[:cursor]) or self._waste(waste)
            for card in row[cursor + size - 1 : cursor + _SOON_CARDS * size : size]:
                marks |= BIT[card]
            cost, marks = cost + (0 if passes else waste_cost), marks << _SOON | near
        pile = Stock(row, tops)
        pile.cursor, pile.passes, pile.stage = cursor, passes, passes << 7 | count - cursor
        marks |= tops << _MOVABLE
        return self._keep(key, pile, cost, marks, self._is_endless and self.is_hasty and look)

    def look(self, state: Sequence[int]) -> Hashable:
        """The same for positions that count as one. In a hasty pass it is a hash.

        That is the sum of the piles' looks, each shifted by its slot while their order matters.
        """
        in_order = self.is_dealt and state[STOCK]
        if self.is_hasty and in_order:
            return sum(map(lshift, itemgetter(*state)(self.looks), self._slots))
        if self.is_hasty:
            looks, total = self.looks, 0
            for pile in state:
                total += looks[pile]
            return total
        if in_order:
            return tuple(state)
        return (
            state[HOME],
            state[STOCK],
            state[CELLS],
            state[RESERVE],
            *sorted(state[FIRST_COLUMN:]),
        )

    def cost(self, state: Sequence[int]) -> tuple[int, int]:
        """A position's cost and its marks."""
        costs, marks_of = self.costs, self.marks
        cost = marks = 0
        for pile in state:
            cost += costs[pile]
            marks |= marks_of[pile]
        home, takes = self.homes[state[HOME]], marks >> _TAKES & ALL
        cost += self._option * (marks >> _MOVABLE & takes).bit_count()
        if self._soon:
            cost += self._soon * (marks >> _SOON & (takes | home.playable)).bit_count()
        return cost + self._near * (marks & home.near).bit_count(), marks

    def strays(self, number: int) -> int:
        """How many different cards of a pile are face down or not built on another."""
        return (self.marks[number] & ALL).bit_count()

    def lifts(self, slot: int, number: int, mask: int) -> tuple[Lift, ...]:
        """The ways to take these cards, which the pile offers, the highest first."""
        known, left = self.all[number].lifts, mask
        lifts: tuple[Lift, ...] = ()
        while left:
            card = left.bit_length() - 1
            left ^= (bit := BIT[card])
            if (its := known.get(bit)) is None:
                its = known[bit] = self._lifts_of(slot, number, card)
            lifts += its
        known[mask] = lifts
        return lifts

    def _lifts_of(self, slot: int, number: int, card: int) -> tuple[Lift, ...]:
        cards, single = self.all[number].cards, _SINGLES[card]
        lifts: tuple[Lift, ...] = ()
        if slot >= FIRST_COLUMN:
            riders, followers = self.tables.riders, self.tables.followers
            at, deepest = len(cards), cards.index(card)
            while at > deepest:
                at -= 1
                under = cards[at - 1] if at else DOWN
                if cards[at] == card:
                    is_built = under < DOWN and riders[under] & BIT[card]
                    rest = self.column(cards[:at])  # shorter still if a whole suit then leaves
                    host = BIT[under] if is_built and len(self.all[rest].cards) == at else 0
                    lifts += ((cards[at:], rest, at, host),)
                if under >= DOWN or not followers[under] & BIT[cards[at]]:
                    break
            return lifts
        if slot == STOCK:
            stock = self.stocks[number]
            for at in self._within_reach(cards, stock.cursor, card):
                rest = self.stock(cards[:at] + cards[at + 1 :], at, stock.passes)
                lifts += ((single, rest, at, 0),)
            return lifts
        if slot == HOME:
            return ((single, self.shifted_home(cards, card, -1), 0, 0),)
        at = cards.rindex(card)
        left = cards[:at] + cards[at + 1 :]
        return (
            (single, self.singles(CELLS, left) if slot == CELLS else self.reserve(left), at, 0),
        )

    def _within_reach(self, row: bytes, cursor: int, card: int) -> list[int]:
        """Where in a stock the card can be played from: with endless passes, after any draws."""
        if not self._is_endless:
            return [cursor - 1]
        if not self._has_twins:
            return [row.index(card)]
        size, places, turned = self.draw_size, [], 0
        while turned := row.find(card, turned) + 1:
            is_this_pass = turned >= cursor and not (turned - cursor) % size
            if is_this_pass or not turned % size or turned == len(row):
                places.append(turned - 1)
        return places

    def _waste(self, cards: bytes) -> tuple[int, int, int]:
        """The cost of a waste that will not be turned again, its cards, and its marks."""
        weights, card = self.weights, cards[-1]
        cost, under, _ = self._wastes.get(cards[:-1]) or self._waste(cards[:-1])
        cost += weights.waste_low * (KING - card // 4)
        cost += weights.waste_over_low * (under & (1 << (card & ~3)) - 1).bit_count() // 4
        self._wastes[cards] = cost, under | 1 << card, _near(cards)
        return self._wastes[cards]

    def _new_column(self, cards: bytes, first_part: int) -> int:
        tables, weights = self.tables, self.weights
        riders, hosts, followers = tables.riders, tables.hosts, tables.followers
        if first_part:
            part, marks = self.columns[first_part], self.marks[first_part]
            cost, depth, carries = (
                self.costs[first_part],
                len(part.cards),
                followers[part.cards[-1]],
            )
            beneath, lowest, offers, takes = part.members, part.lowest, part.offers, part.takes
            strays, hidden = marks & ALL, marks >> HIDDEN & ALL
        else:
            cost = weights.column + weights.low_base * (KING - ACE - cards[0] % DOWN // 4)
            depth = beneath = strays = hidden = offers = takes = carries = 0
            lowest = KING
        cost += weights.card * (len(cards) - depth)
        for code in cards[depth:]:
            card = code % DOWN
            bit, height = BIT[card], card // 4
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
            depth += 1
        column = Column(cards, bit, offers, takes)
        column.members, column.lowest = beneath, lowest
        marks = strays | takes << _TAKES | (strays & offers) << _MOVABLE | hidden << HIDDEN
        look = cards.translate(tables.twin_blind)
        return self._keep(None, column, cost, marks | _near(cards), look)

    def _keep(self, key: Hashable, pile: Pile, cost: int, marks: int, look: Hashable = None) -> int:
        number, drawn = len(self.all), self._random_bits(56)
        if key:
            self._others[key] = number
        self.all.append(pile)
        self.costs.append(cost)
        self.marks.append(marks)
        self.looks.append(self._looks.setdefault(look, drawn) if look else drawn)
        return number


def _near(cards: bytes) -> int:
    fourth, third, second, top = (_PADDING + cards)[-4:]
    return _ON_TOP[top] | _SECOND[second] | _THIRD[third] | _FOURTH[fourth]
