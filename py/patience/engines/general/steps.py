"""The steps from a position, and the moves that a step stands for.

docs/contributing/solver-general.md says why the exact steps lose no win. The hasty ones may.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from typing import cast

from patience.engines.general.piles import (
    BIT,
    CELLS,
    DOWN,
    FIRST_COLUMN,
    HOME,
    RESERVE,
    STOCK,
    Home,
    Lift,
    Piles,
    State,
    packed,
)
from patience.engines.general.weights import Weights
from patience.rules import notation
from patience.rules.cards import DECK
from patience.rules.game import Game
from patience.rules.notation import DRAW, RECYCLE, WASTE, Move
from patience.rules.position import Position

# The slots of the source and the target, and what moves. A draw goes from STOCK to STOCK.
Step = tuple[int, int, Lift]
Log = list[tuple[State, Step]]  # each step with the position before it


class Board(Piles):
    def __init__(self, game: Game, weights: Weights, is_hasty: bool, is_blind: bool = False):
        super().__init__(game, weights, is_hasty, is_blind)
        self._is_limited = bool(game.draw_size) and game.pass_limit is not None
        self._as_free_as_cells = (CELLS, RESERVE) if game.reserve.spread else (CELLS,)
        self._cells = game.cell_count
        self._refills = game.spaces.from_reserve
        # Until the last draw, such a card may be needed to carry others or to keep a column.
        self._keeps_safe_cards = self.is_dealt and (
            self._refills
            or game.stock.needs_full_columns
            or not (self.tables.moves_singly or self.tables.followers == self.tables.riders)
        )
        takes_from_stock = game.draw_size == 1 and (self._is_limited or not is_hasty)
        self._forced_slots = self._slots[STOCK if takes_from_stock else CELLS :]
        self._column_slots = self._slots[FIRST_COLUMN:]
        self._sources = self._slots[STOCK if is_hasty else HOME :]
        self._no_shifts = (0,) * len(self._slots)
        # Can it pay to leave a host that has nowhere to go itself?
        self._hops_freely = not self.tables.hosts_are_alike and (
            self.tables.followers != self.tables.riders
            or self.tables.moves_heaps
            or game.home.takes_whole_suits
            or game.stock.needs_full_columns
        )

    def steps(self, state: State, has_drawn: bool) -> list[Step]:
        """After a draw onto the waste, only those that play from it or draw again."""
        piles, tables, is_hasty = self.all, self.tables, self.is_hasty
        playable = self.homes[state[HOME]].playable
        in_order = self.is_dealt and state[STOCK] != 0
        trades_places = in_order and not is_hasty  # as it matters which column a card is dealt on
        takes, takers, spaces = 0, [], []
        for slot in self._column_slots:
            if taken := piles[state[slot]].takes:
                takes |= taken
                takers.append((slot, taken))
            elif not state[slot]:
                spaces.append(slot)
        free = self._cells and self._cells - len(piles[state[CELLS]].cards)
        longest, longest_to_space = tables.longest[free][len(spaces)], 0
        wanted, fillers = takes, 0
        if spaces:
            longest_to_space, fillers = tables.longest[free][len(spaces) - 1], tables.fillers
            wanted |= fillers
            if not trades_places:
                del spaces[1:]
        alone = -1 if free else playable
        sought = wanted | alone
        spares_hops = is_hasty or (tables.hosts_are_alike and not in_order)
        gains = 0 if tables.hosts_are_alike else wanted
        steps: list[Step] = []
        for source in (STOCK,) if has_drawn else self._sources:
            pile = piles[state[source]]
            if not (pile.offers & sought and (mask := pile.offers & wanted | pile.tops & alone)):
                continue
            for lift in pile.lifts.get(mask) or self.lifts(source, state[source], mask):
                cards, rest, at, host = lift
                bit, size = BIT[cards[0]], len(cards)
                if size == 1:
                    if bit & playable and source != HOME:
                        steps.append((source, HOME, lift))
                    if free and source not in self._as_free_as_cells:
                        steps.append((source, CELLS, lift))
                is_idle = host and spares_hops and not host & playable
                if is_idle and not (self._hops_freely or piles[rest].offers & gains):
                    continue
                if size <= longest and bit & takes:
                    for target, taken in takers:
                        if not taken & bit or target == source:
                            continue
                        if not is_idle or self._is_worth_a_hop(lift, state[target], takes, fillers):
                            steps.append((source, target, lift))
                if (
                    size <= longest_to_space
                    and bit & fillers
                    and (at or source < FIRST_COLUMN or trades_places)
                    and (not is_idle or self._is_worth_a_hop(lift, 0, takes, fillers))
                ):
                    for target in spaces:
                        steps.append((source, target, lift))
        if in_order and not (spaces and self.game.stock.needs_full_columns):
            row, count = piles[state[STOCK]].cards, len(state) - FIRST_COLUMN
            steps.append((STOCK, STOCK, (row[:count], self.stock(row[count:], 0, 0), 0, 0)))
        elif self._is_limited and (drawn := self._drawn(state[STOCK], sought)):
            steps.append((STOCK, STOCK, (b"", drawn, 0, 0)))
        return steps

    def unseen(
        self, state: State, steps: list[Step], seen: set[Hashable]
    ) -> list[tuple[Step, State]]:
        """The steps that lead to positions not yet seen, with those positions, which it adds."""
        piles, looks, columns, found = self.all, self.looks, self._columns, []
        is_hasty, refills, look_of = self.is_hasty, self._refills, self.look
        builds_up = self.game.home.builds_up  # or else a suit may leave, and make a space
        shifts = self._slots if self.is_dealt and state[STOCK] else self._no_shifts
        total = cast(int, look_of(state)) if is_hasty else 0
        forced = self.homes[state[HOME]].forced
        look: Hashable
        for step in steps:
            source, target, (cards, rest, _, _) = step
            is_quiet = target >= FIRST_COLUMN and source != HOME and not piles[rest].tops & forced
            if is_quiet and refills:
                is_quiet = rest != 0 and builds_up and not BIT[cards[-1]] & forced
            if is_quiet:
                # Most steps come this way: nothing follows, and just two piles change.
                onto = state[target]
                cards = piles[onto].cards + cards
                grown = columns.get(cards) or self.column(cards, onto)
            elif not cards:
                onto = grown = rest  # a draw onto the waste
            else:
                if (look := look_of(child := self.after(state, step))) not in seen:
                    seen.add(look)
                    found.append((step, tuple(child)))
                continue
            if is_hasty:
                look = total + (looks[rest] - looks[state[source]] << shifts[source])
                look += looks[grown] - looks[onto] << shifts[target]
                if look in seen:
                    continue
            child = list(state)
            child[source], child[target] = rest, grown
            if is_hasty or (look := look_of(child)) not in seen:
                seen.add(look)
                found.append((step, tuple(child)))
        return found

    def after(self, state: Sequence[int], step: Step, log: Log | None = None) -> list[int]:
        """The position after a step and all that follows by itself, its columns in their slots."""
        source, target, (cards, rest, _, _) = step
        child, piles = list(state), self.all
        if log is not None:
            log.append((tuple(state), step))
        child[source] = rest
        if target >= FIRST_COLUMN:
            child[target] = self.column(piles[state[target]].cards + cards, state[target])
            is_calm = source != HOME and not self._refills
            if is_calm and not piles[rest].tops & self.homes[child[HOME]].forced:
                return child
        elif target == HOME:
            home = self.homes[state[HOME]]
            child[HOME] = home.after.get(cards[0]) or self._raised(home, cards[0])
        elif target == CELLS:
            child[CELLS] = self.singles(CELLS, piles[state[CELLS]].cards + cards)
        elif not cards:
            return child
        else:
            for slot, card in enumerate(cards, FIRST_COLUMN):
                child[slot] = self.column(piles[child[slot]].cards + bytes((card,)), child[slot])
        self.settle(child, log)
        return child

    def settle(self, state: list[int], log: Log | None) -> None:
        """Fills spaces from the reserve, and sends the forced cards home."""
        piles = self.all
        while True:
            while self._refills and state[RESERVE] and 0 in state[FIRST_COLUMN:]:
                cards = piles[state[RESERVE]].cards
                state[state.index(0, FIRST_COLUMN)] = self.column(cards[-1:])
                state[RESERVE] = self.reserve(cards[:-1])
            home = self.homes[state[HOME]]
            forced = home.forced
            if not forced or (self._keeps_safe_cards and state[STOCK]):
                return
            for source in self._forced_slots:
                if piles[state[source]].tops & forced:
                    break
            else:
                return
            pile = piles[state[source]]
            card = (pile.tops & forced).bit_length() - 1
            lift = (pile.lifts.get(BIT[card]) or self.lifts(source, state[source], BIT[card]))[0]
            if log is not None:
                log.append((tuple(state), (source, HOME, lift)))
            state[source], state[HOME] = lift[1], home.after.get(card) or self._raised(home, card)

    def draws(self, state: State, step: Step) -> int:
        """The draws and recycles within a step from a stock that is turned onto the waste."""
        _, target, (_, rest, at, _) = step
        stock, size = self.stocks[state[STOCK]], self.draw_size
        cursor, is_this_pass = at + 1, True
        if target == STOCK:
            drawn = self.stocks[rest]
            cursor, is_this_pass = drawn.cursor, drawn.passes == stock.passes
        ahead = cursor - stock.cursor
        if is_this_pass and ahead >= 0 and (not ahead % size or cursor == len(stock.cards)):
            return (ahead + size - 1) // size
        return (
            (len(stock.cards) - stock.cursor + size - 1) // size + 1 + (cursor + size - 1) // size
        )

    def _raised(self, home: Home, card: int) -> int:
        home.after[card] = number = self.shifted_home(home.cards, card, 1)
        return number

    def _drawn(self, number: int, wanted: int) -> int:
        """The stock once the next card with somewhere to go is turned, or 0 if there is none."""
        stock, size = self.stocks[number], self.draw_size
        row, cursor = stock.cards, stock.cursor
        count = len(row)
        for passes in (stock.passes, stock.passes - 1) if stock.passes else (0,):
            while cursor < count:
                cursor = cursor + size if cursor + size < count else count
                if wanted & BIT[row[cursor - 1]]:
                    return self.stock(row, cursor, passes)
            cursor = 0
        return 0

    def _is_worth_a_hop(self, lift: Lift, onto: int, takes: int, fillers: int) -> bool:
        """Is it worth leaving a host that cannot go home, for another host or for a space?"""
        tables, (cards, rest, _, _) = self.tables, lift
        host, other = self.all[rest], self.all[onto]
        if self._hops_freely:
            if tables.moves_heaps or (not onto and self.game.stock.needs_full_columns):
                return True
            if tables.followers[host.cards[-1]] & BIT[cards[0]]:
                if self.game.home.takes_whole_suits:
                    return True
            elif not onto or tables.followers[other.cards[-1]] & BIT[cards[0]]:
                return True
        return bool(host.offers & (takes & ~other.takes | (fillers if onto else 0)))


def spelled(board: Board, position: Position, log: Log) -> list[Move]:
    """The moves of the game that the steps stand for."""
    game, line = board.game, list[Move]()
    deck = dict(zip(packed(position, DECK), DECK, strict=True))
    deck |= {code + DOWN: card for code, card in deck.items()}

    def play(move: Move) -> None:
        nonlocal position
        line.append(move)
        position = game.apply_unchecked(position, move)

    def column(state: State, slot: int, other: str = "") -> str:
        if board.is_dealt and state[STOCK]:
            return game.columns[slot - FIRST_COLUMN]
        codes = board.all[state[slot]].cards
        cards, index = tuple(map(deck.__getitem__, codes)), -1
        while True:
            index = position.columns.index(cards, index + 1)
            down = position.hidden[index]
            is_alike = not cards or (codes[down] < DOWN and (not down or codes[down - 1] >= DOWN))
            if is_alike and game.columns[index] != other:
                return game.columns[index]

    for state, (source, target, (cards, _, at, _)) in log:
        if target == STOCK:
            if cards:
                play(DRAW)
            continue
        if source >= FIRST_COLUMN:
            pile = column(state, source)
        elif source == STOCK:
            while len(position.waste) != at + 1:
                play(DRAW if position.stock else RECYCLE)
            pile = WASTE
        else:
            piles = {HOME: game.foundations, CELLS: game.cells, RESERVE: game.reserves}[source]
            pile = next(p for p in piles if position.cards_at(p)[-1:] == (deck[cards[0]],))
        cells = [cell for cell in game.cells if not position.cards_at(cell)]
        if target < FIRST_COLUMN:
            play(Move(pile, notation.HOME if target == HOME else cells[0]))
            continue
        onto = column(state, target, pile)
        if not board.tables.moves_singly:
            play(Move(pile, onto, len(cards)))
            continue
        spaces = [name for name in game.columns if name != onto and not position.cards_at(name)]
        for move in _card_by_card(pile, onto, len(cards), cells, spaces):
            play(move)
    return line


def _card_by_card(
    source: str, target: str, size: int, cells: list[str], spaces: list[str]
) -> Iterator[Move]:
    """Carries a run by way of the cells, and of the spaces if the cells are too few."""
    if size <= len(cells) + 1:
        used = cells[: size - 1]
        yield from (Move(source, pile) for pile in (*used, target))
        yield from (Move(cell, target) for cell in reversed(used))
        return
    spare, *others = spaces
    aside = max(1, size - (len(cells) + 1 << len(others)))
    yield from _card_by_card(source, spare, aside, cells, others)
    yield from _card_by_card(source, target, size - aside, cells, others)
    yield from _card_by_card(spare, target, aside, cells, others)
