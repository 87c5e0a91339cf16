"""A game: a deal and a few rule values, and the moves that follow from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from patience.errors import IllegalMoveError, PatienceError, quoted
from patience.rules.cards import ACE, DECK, UNKNOWN, Card, Cards
from patience.rules.notation import (
    CELLS,
    COLUMNS,
    FOUNDATIONS,
    HOME,
    KIND,
    PILE_INDEX,
    PLACES,
    STOCK,
    STOCK_MOVES,
    WASTE,
    Kind,
    Move,
    between,
    parse_move,
    parse_moves,
)
from patience.rules.pile_names import pile_name
from patience.rules.position import PlacedPosition, Position, dealt_across, in_rows
from patience.rules.shuffle import Deal, shuffled_deck
from patience.rules.values.building import NO_BUILDING, Building, why_not_built
from patience.rules.values.home import Foundations, Home, NextRank
from patience.rules.values.lifting import RUNS, Lifting
from patience.rules.values.places import Places
from patience.rules.values.spaces import ANY_CARD, Spaces
from patience.rules.values.stock import NO_STOCK, DealtStock, Stock
from patience.rules.values.winning import Winning
from patience.words import Words, joined, say, say_as, say_counted, verbatim

_NO_CARD = ((), (UNKNOWN,))  # that a move could use


class Game:
    """One game at one level. It holds no state: positions go in and come out.

    A subclass declares its rules, and `Subclass(building=...)` varies any of them. The methods
    down to `is_won` are public, and check their arguments; those after it trust theirs.
    """

    id: str = ""
    title: Words | str = ""
    level: Words | str = ""

    deck: Cards = DECK
    column_count: int = 0
    places: Places | None = None
    cell_count: int = 0
    hides_cards: bool = False  # the columns or places are dealt partly face down

    building: Building = NO_BUILDING
    lifting: Lifting = RUNS
    spaces: Spaces = ANY_CARD
    stock: Stock = NO_STOCK
    home: Home = Foundations()
    winning: Winning = Winning.ALL_HOME

    tuned_as: str = ""  # names an engine's weights, which change its speed and never its verdict

    def __init__(self, **rules: object) -> None:
        declared = {name for kind in type(self).__mro__ for name in _annotations(kind)}
        for name, value in rules.items():
            if name not in declared:
                raise PatienceError(f"A game has no rule called {quoted(name)}.")
            setattr(self, name, value)

    def __repr__(self) -> str:
        return f"<Game {self.id!r}>"

    @property
    def name(self) -> str:
        return self.words.english

    def deal(self, number: Deal) -> Position:
        """The opening position of a deal, given as a number or as text."""
        return self.dealt(shuffled_deck(number))

    def dealt(self, cards: list[Card]) -> Position:
        """The opening position made of a shuffled deck. A game with a stock must replace it."""
        if not self.home.aces_first:
            return self.laid_open(cards)
        others = [card for card in cards if card.rank != ACE]
        return self.laid_open(others)._replace(foundations=(ACE,) * 4)

    def legal_moves(self, position: Position) -> list[Move]:
        self.check(position)
        return self.moves(position)

    def why_refused(self, position: Position, move: Move | str) -> str | None:
        """An English sentence that says why `move` is illegal, or None if it is legal."""
        self.check(position)
        reason = self.refusal(position, _as_move(move))
        return None if reason is None else reason.english

    def apply(self, position: Position, move: Move | str) -> Position:
        """The position after `move`. Raises IllegalMoveError, with the reason, if it is illegal."""
        self.check(position)
        move = _as_move(move)
        if reason := self.refusal(position, move):
            raise IllegalMoveError(reason)
        return self.apply_unchecked(position, move)

    def replay(self, position: Position, moves: Iterable[Move | str] | str) -> list[Position]:
        """`position` and the position after each move. The error names the first illegal one."""
        self.check(position)
        positions = [position]
        line = parse_moves(moves) if isinstance(moves, str) else map(_as_move, moves)
        for number, move in enumerate(line, 1):
            if reason := self.refusal(position, move):
                fault = say(
                    "Move {number}, {move}, is illegal.", number=str(number), move=str(move)
                )
                raise IllegalMoveError(joined(fault, reason))
            position = self.apply_unchecked(position, move)
            positions.append(position)
        return positions

    def is_won(self, position: Position) -> bool:
        self._check_piles(position)
        if self.winning is Winning.TABLE_CLEAR:
            return not any(position.columns)
        return position.cards_home == len(self.deck)

    def check(self, position: Position) -> None:
        """Raises PatienceError if the position has piles or cards that this game does not."""
        self._check_piles(position)
        cards = Counter(position.cards_in_play())
        if cards.total() + position.cards_home != len(self.deck):
            return  # built by hand, as no game deals it
        for card, count in cards.items():
            if count > self._copies[card] and card != UNKNOWN:
                raise PatienceError(f"That position has one {card} too many for {self.name}.")
        if not self._could_come_about(position):
            raise PatienceError(f"That position cannot come about in {self.name}.")

    # What the game is made of

    @property
    def words(self) -> Words:
        title = self.title or self.id
        if not self.level:
            return verbatim(title)
        return say_as("game and level", "{game}, {level}", game=title, level=self.level)

    @property
    def has_stock(self) -> bool:
        return STOCK in self.stock.piles

    @property
    def draw_size(self) -> int:
        return self.stock.draw_size

    @property
    def pass_limit(self) -> int | None:
        return self.stock.passes

    @cached_property
    def columns(self) -> tuple[str, ...]:
        return COLUMNS[: self.column_count]

    @cached_property
    def tableau(self) -> tuple[str, ...]:
        """The piles of `Position.columns`."""
        return PLACES[: len(self.places.spots)] if self.places else self.columns

    @cached_property
    def cells(self) -> tuple[str, ...]:
        return CELLS[: self.cell_count]

    @cached_property
    def foundations(self) -> tuple[str, ...]:
        suits = sorted({card.suit for card in self.deck}) if self.home.has_foundations else []
        return tuple(FOUNDATIONS[suit] for suit in suits)

    @cached_property
    def piles(self) -> tuple[str, ...]:
        return self.stock.piles + self.cells + self.foundations + self.tableau

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """The piles that a player may take cards from."""
        gives = {STOCK: self.stock.is_face_up, WASTE: not isinstance(self.home, NextRank)}
        turned = tuple(pile for pile in self.stock.piles if gives[pile])
        taken_back = self.foundations if self.home.takes_back else ()
        return turned + self.cells + self.tableau + taken_back

    @cached_property
    def riders(self) -> dict[Card, frozenset[Card]]:
        """For each card, those that may be built on it."""
        built = {
            under: frozenset(card for card in DECK if self.builds_on(card, under)) for under in DECK
        }
        return built | {UNKNOWN: frozenset()}

    @cached_property
    def shows_only_what_was_built(self) -> bool:
        """With one card of a column dealt face up and none dealt later, the rest were built."""
        if not self.hides_cards or isinstance(self.stock, DealtStock):
            return False
        columns, hidden, *_ = self.deal(1)
        return all(len(cards) - down <= 1 for cards, down in zip(columns, hidden, strict=True))

    def laid_open(self, cards: list[Card]) -> Position:
        """For `dealt`: the cards face up across the table, with every cell free."""
        count = len(self.tableau)
        table = Position(dealt_across(cards, count), (0,) * count, cells=(None,) * self.cell_count)
        return in_rows(self.places.sizes, table) if self.places else table

    def builds_on(self, card: Card, under: Card) -> bool:
        """May `card` be put on `under` in a column?"""
        return self.building.allows(card, under)

    def moves_with(self, card: Card, under: Card) -> bool:
        """Does `card` come along when `under` is moved?"""
        together = self.lifting.together
        return together.allows(card, under) if together else self.builds_on(card, under)

    def fills_space(self, card: Card) -> bool:
        return card.rank in self.spaces.ranks

    def longest_move(self, position: Position, to_space: bool) -> int:
        """The most cards that may move at once."""
        if self.lifting.room is None:
            return len(self.deck)
        spaces = position.columns.count(())
        return self.lifting.room(position.cells.count(None), spaces - 1 if to_space else spaces)

    # What a position allows

    def identity(self, position: Position) -> Position:
        """Equal for two positions with the same future: unlimited passes need no counting."""
        if position.pass_number > 1 and self.stock.passes is None:
            return position._replace(pass_number=1)
        return position

    def hidden_at(self, position: Position, pile: str) -> int:
        """How many cards of a pile lie face down."""
        hidden = position.hidden_at(pile)
        return max(0, hidden - 1) if pile == STOCK and self.stock.is_face_up else hidden

    def is_covered(self, position: Position, pile: str) -> bool:
        if self.places is None or KIND[pile] is not Kind.PLACE:
            return False
        return self.places.is_covered(position, PILE_INDEX[pile])

    def free_piles(self, position: Position) -> list[str]:
        """The piles whose top card can be picked up."""
        piles = [pile for pile in self.sources if position.cards_at(pile)[-1:] not in _NO_CARD]
        return [p for p in piles if not self.is_covered(position, p)] if self.places else piles

    def run_length(self, position: Position, source: str) -> int:
        """How many of a pile's top cards move together."""
        cards = position.cards_at(source)
        if KIND[source] is not Kind.COLUMN or not cards:
            return min(len(cards), 1)
        face_up = len(cards) - position.hidden[PILE_INDEX[source]]
        length = 1
        while length < face_up and self.moves_with(cards[-length], cards[-length - 1]):
            length += 1
        return length

    def moves(self, position: Position) -> list[Move]:
        free = self.free_piles(position)
        moves = [move for source in free for move in self._moves_from(position, source, free)]
        return moves + self.stock_moves(position)

    def moves_from(self, position: Position, source: str) -> Iterator[Move]:
        """The legal moves that take cards from one pile."""
        free = self.free_piles(position)
        return self._moves_from(position, source, free) if source in free else iter(())

    def home_moves(self, position: Position) -> list[Move]:
        home, free = self.home, self.free_piles(position)
        candidates = (move for source in free for move in home.candidates(source, free))
        return [move for move in candidates if home.allows(position, move)]

    def stock_moves(self, position: Position) -> list[Move]:
        if not self.stock.piles:
            return []
        return [move for move in STOCK_MOVES if not self.stock.refusal(position, move, self.title)]

    def apply_unchecked(self, position: Position, move: Move) -> Position:
        """The position after a move that is known to be legal."""
        if move in STOCK_MOVES:
            position = self.stock.play(position, move)
        elif self.home.claims(move):
            position = self.home.play(position, move)
        else:
            position = position.shifted(*move)
        if self.places and self.hides_cards:
            position = self.places.turned_up(position)
        return self.home.settled(position)

    # Why not

    def refusal(self, position: Position, move: Move) -> Words | None:
        """Why `move` is illegal, or None if it is legal."""
        if move in STOCK_MOVES:
            return self.stock.refusal(position, move, self.title)
        source, target, size = move
        for pile in (source, target):
            if pile not in self._pile_names:
                return say("{game} does not have {pile}.", game=self.title, pile=pile_name(pile))
        if source == target:
            return say("A card must move to another pile.")
        if target != HOME and self._shows_unknown(position, target):
            return _not_known(target)
        if not self.home.claims(move):
            return self.why_stays(position, source, size) or self._why_not_taken(position, move)
        lifted = 1 if size == 1 or move == between(source, target) else size
        for pile in self.home.piles_of(move):
            if reason := self.why_stays(position, pile, lifted):
                return reason
        return None if self.home.allows(position, move) else self.home.refusal(position, move)

    def why_stays(self, position: Position, source: str, size: int) -> Words | None:
        """Why a pile's top `size` cards cannot be picked up, or None if they can."""
        if source not in self.sources:
            if source in FOUNDATIONS:
                return say("Cards stay on the foundations.")
            return say("Cards cannot be taken from {pile}.", pile=pile_name(source))
        cards = position.cards_at(source)
        if not cards:
            return say("There is no card in {pile}.", pile=pile_name(source))
        if size != 1 and KIND[source] is not Kind.COLUMN:
            return say("Only the top card of {pile} can move.", pile=pile_name(source))
        if not 0 < size <= len(cards):
            return say("There are not {size} cards in {pile}.", size=size, pile=pile_name(source))
        if size > len(cards) - self.hidden_at(position, source):
            return say("A face-down card cannot move.")
        if self.is_covered(position, source):
            return say("The {card} is still covered.", card=cards[-1])
        if self._shows_unknown(position, source):
            return _not_known(source)
        if size > 1 and size > self.run_length(position, source):
            return say(
                "The {card} is covered by cards that cannot move with it.", card=cards[-size]
            )
        return None

    def _shows_unknown(self, position: Position, pile: str) -> bool:
        cards = position.cards_at(pile)
        return cards[-1:] == (UNKNOWN,) and self.hidden_at(position, pile) < len(cards)

    def _why_not_taken(self, position: Position, move: Move) -> Words | None:
        source, target, size = move
        if KIND[target] not in (Kind.COLUMN, Kind.CELL):
            return say("Cards cannot be put on {pile}.", pile=pile_name(target))
        card, held = position.cards_at(source)[-size], position.cards_at(target)
        if KIND[target] is Kind.CELL:
            return say("A cell holds only one card.") if held or size > 1 else None
        if held and card not in self.riders[held[-1]]:
            return why_not_built(card, held[-1], self.riders[held[-1]])
        if not held and not self.fills_space(card):
            return self.spaces.refusal
        if size > (longest := self.longest_move(position, to_space=not held)):
            return say_counted(
                "There is only room to move one card at once.",
                "There is only room to move {count} cards at once.",
                longest,
            )
        return None

    def _moves_from(self, position: Position, source: str, free: list[str]) -> Iterator[Move]:
        for move in self.home.candidates(source, free):
            if self.home.allows(position, move):
                yield move
        lifted = position.cards_at(source)[: -self.run_length(position, source) - 1 : -1]
        riders = self.riders
        for target, column in zip(self.columns, position.columns, strict=False):
            if target == source or (column and riders[column[-1]].isdisjoint(lifted)):
                continue
            for size, card in enumerate(lifted[: self.longest_move(position, not column)], 1):
                if card in riders[column[-1]] if column else self.fills_space(card):
                    yield Move(source, target, size)
        for cell, held in zip(CELLS, position.cells, strict=False):
            if held is None:
                yield Move(source, cell)

    @cached_property
    def _pile_names(self) -> frozenset[str]:
        return frozenset((*self.piles, HOME))

    @cached_property
    def _copies(self) -> Counter[Card]:
        return Counter(self.deck)

    def _could_come_about(self, position: Position) -> bool:
        if isinstance(self.home, NextRank) and position.cards_home:
            return False
        if not self.shows_only_what_was_built:
            return True
        # A program may lay the face-down cards face up, but no other card is out of sequence.
        strays = sum(
            not self.builds_on(card, under)
            for column, down in zip(position.columns, position.hidden, strict=True)
            for under, card in pairwise(column[down:])
        )
        return not strays or strays + sum(position.hidden) <= sum(self.deal(1).hidden)

    def _check_piles(self, position: Position) -> None:
        if not isinstance(position, Position):
            raise PatienceError(f"{quoted(repr(position))} is not a position.")
        rows = self.places.sizes if self.places else ()
        if not (
            len(position.columns) == len(position.hidden) == len(self.tableau)
            and (not isinstance(position, PlacedPosition) or position.rows == rows)
            and len(position.cells) == self.cell_count
            and (not position.stock or self.has_stock)
            and (not position.waste or self.draw_size)
            and (self.hides_cards or not any(position.hidden))
        ):
            raise PatienceError(f"That position has piles that do not belong to {self.name}.")


def _not_known(pile: str) -> Words:
    return say(
        "The top card of {pile} is not known: write its name in the layout in place of ??.",
        pile=pile_name(pile),
    )


def _annotations(kind: type) -> Iterable[str]:
    return getattr(kind, "__annotations__", ())


def _as_move(move: Move | str) -> Move:
    return parse_move(move) if isinstance(move, str) else move
