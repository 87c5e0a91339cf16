"""The steps from a position, and the moves that a step stands for.

docs/solver-general.md says why the exact steps lose no win. The hasty ones may.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ceil

from patience.engines.general.piles import (
    CELLS,
    FIRST_COLUMN,
    HOME,
    RESERVE,
    STOCK,
    Lift,
    Piles,
    State,
    packed,
)
from patience.engines.general.weights import Weights
from patience.rules import notation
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
        self._refills = game.spaces.from_reserve
        # Until the last draw, such a card may be needed to carry others or to keep a column.
        self._keeps_safe_cards = self.is_dealt and (
            self._refills
            or game.stock.needs_full_columns
            or not (self.tables.moves_singly or self.tables.followers == self.tables.riders)
        )
        takes_from_stock = game.draw_size == 1 and (self._is_limited or not is_hasty)
        self._first_forced = STOCK if takes_from_stock else CELLS

    def steps(self, state: State, has_drawn: bool) -> list[Step]:
        """After a draw onto the waste, only those that play from it or draw again."""
        piles = list(map(self.all.__getitem__, state))
        tables, is_hasty = self.tables, self.is_hasty
        playable = self.homes[state[HOME]].playable
        in_order = self.is_dealt and state[STOCK] != 0
        trades_places = in_order and not is_hasty  # as it matters which column a card is dealt on
        takes = 0
        columns = range(FIRST_COLUMN, len(state))
        for slot in columns:
            takes |= piles[slot].takes
        has_space = 0 in state[FIRST_COLUMN:]
        spaces = [slot for slot in columns if not state[slot]] if has_space else []
        free = self.game.cell_count - len(piles[CELLS].cards)
        longest, longest_to_space = tables.longest[free][len(spaces)], 0
        wanted, fillers = takes, 0
        if spaces:
            longest_to_space, fillers = tables.longest[free][len(spaces) - 1], tables.fillers
            wanted |= fillers
            if not trades_places:
                del spaces[1:]
        alone = -1 if free else playable
        spares_hops = is_hasty or (tables.hosts_are_alike and not in_order)
        steps: list[Step] = []
        for source in (STOCK,) if has_drawn else range(STOCK if is_hasty else HOME, len(state)):
            pile = piles[source]
            mask = pile.offers & wanted | pile.tops & alone
            while mask:
                card = mask.bit_length() - 1
                bit = 1 << card
                mask ^= bit
                for lift in pile.lifts.get(card) or self.lifts(source, pile, card):
                    cards, rest, at, is_built = lift
                    size = len(cards)
                    if size == 1 and source != HOME and bit & playable:
                        steps.append((source, HOME, lift))
                    if size == 1 and free and source not in self._as_free_as_cells:
                        steps.append((source, CELLS, lift))
                    targets = []
                    if bit & takes and size <= longest:
                        for target in columns:
                            if piles[target].takes & bit and target != source:
                                targets.append(target)
                    is_whole = source >= FIRST_COLUMN and not at
                    if (
                        bit & fillers
                        and size <= longest_to_space
                        and (trades_places or not is_whole)
                    ):
                        targets += spaces
                    is_idle = is_built and spares_hops and not self.all[rest].tops & playable
                    for target in targets:
                        if not is_idle or self._is_worth_a_hop(lift, state[target], takes, fillers):
                            steps.append((source, target, lift))
        if in_order and not (spaces and self.game.stock.needs_full_columns):
            row, count = piles[STOCK].cards, len(state) - FIRST_COLUMN
            steps.append((STOCK, STOCK, (row[:count], self.stock(row[count:], 0, 0), 0, False)))
        elif self._is_limited and (drawn := self._drawn(state[STOCK], wanted | alone)):
            steps.append((STOCK, STOCK, (b"", drawn, 0, False)))
        return steps

    def after(self, state: Sequence[int], step: Step, log: Log | None = None) -> list[int]:
        """The position after a step and all that follows by itself, its columns in their slots."""
        source, target, (cards, rest, _, _) = step
        child, piles = list(state), self.all
        if log is not None:
            log.append((tuple(state), step))
        child[source] = rest
        if target >= FIRST_COLUMN:
            child[target] = self.column(piles[state[target]].cards + cards)
            is_calm = source != HOME and not self._refills
            if is_calm and not piles[rest].tops & self.homes[child[HOME]].forced:
                return child
        elif target == HOME:
            child[HOME] = self._raised(state[HOME], cards[0])
        elif target == CELLS:
            child[CELLS] = self.singles(CELLS, piles[state[CELLS]].cards + cards)
        elif not cards:
            return child
        else:
            for slot, card in enumerate(cards, FIRST_COLUMN):
                child[slot] = self.column(piles[child[slot]].cards + bytes((card,)))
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
            forced = self.homes[state[HOME]].forced
            if not forced or (self._keeps_safe_cards and state[STOCK]):
                return
            for source in range(self._first_forced, len(state)):
                if piles[state[source]].tops & forced:
                    break
            else:
                return
            pile = piles[state[source]]
            card = (pile.tops & forced).bit_length() - 1
            lift = (pile.lifts.get(card) or self.lifts(source, pile, card))[0]
            if log is not None:
                log.append((tuple(state), (source, HOME, lift)))
            state[source], state[HOME] = lift[1], self._raised(state[HOME], card)

    def draws(self, state: State, step: Step) -> int:
        """The draws and recycles within a step from a stock that is turned onto the waste."""
        _, target, (_, rest, at, _) = step
        stock, drawn, size = self.all[state[STOCK]], self.all[rest], self.draw_size
        cursor = drawn.cursor if target == STOCK else at + 1
        ahead = cursor - stock.cursor
        is_this_pass = ahead >= 0 and (not ahead % size or cursor == len(stock.cards))
        if is_this_pass and (target != STOCK or drawn.passes == stock.passes):
            return ceil(ahead / size)
        return ceil((len(stock.cards) - stock.cursor) / size) + 1 + ceil(cursor / size)

    def _raised(self, number: int, card: int) -> int:
        home = self.homes[number]
        if card not in home.after:
            home.after[card] = self.shifted_home(home.cards, card, 1)
        return home.after[card]

    def _drawn(self, number: int, wanted: int) -> int:
        """The stock once the next card with somewhere to go is turned, or 0 if there is none."""
        stock, size = self.all[number], self.draw_size
        row, cursor = stock.cards, stock.cursor
        for passes in range(stock.passes, max(-1, stock.passes - 2), -1):
            while cursor < len(row):
                cursor = min(cursor + size, len(row))
                if wanted >> row[cursor - 1] & 1:
                    return self.stock(row, cursor, passes)
            cursor = 0
        return 0

    def _is_worth_a_hop(self, lift: Lift, onto: int, takes: int, fillers: int) -> bool:
        """Is it worth leaving a host that cannot go home, for another host or for a space?"""
        tables, (cards, rest, _, _) = self.tables, lift
        if tables.hosts_are_alike:
            return False
        host, other = self.all[rest], self.all[onto]
        is_joined = tables.followers[host.cards[-1]] >> cards[0] & 1
        would_join = not onto or tables.followers[other.cards[-1]] >> cards[0] & 1
        if tables.moves_heaps or (self.game.home.takes_whole_suits if is_joined else would_join):
            return True
        if not onto and self.game.stock.needs_full_columns:
            return True
        return bool(host.offers & (takes & ~other.takes | (fillers if onto else 0)))


def spelled(board: Board, position: Position, log: Log) -> list[Move]:
    """The moves of the game that the steps stand for."""
    game, line = board.game, list[Move]()

    def play(move: Move) -> None:
        nonlocal position
        line.append(move)
        position = game.apply_unchecked(position, move)

    def column(state: State, slot: int, other: str = "") -> str:
        if board.is_dealt and state[STOCK]:
            return game.columns[slot - FIRST_COLUMN]
        cards = board.all[state[slot]].cards
        piles = zip(game.columns, position.columns, position.hidden, strict=True)
        return next(
            name
            for name, held, hidden in piles
            if len(held) == len(cards) and name != other and packed(position, held, hidden) == cards
        )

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
            pile = next(p for p in piles if packed(position, position.cards_at(p)[-1:]) == cards)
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
