"""A game: its rules, and the moves that follow from them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import fields
from functools import cache, cached_property
from itertools import pairwise
from typing import Any, Self

from patience.errors import IllegalMoveError, PatienceError, RulesError, quoted
from patience.rules.cards import ACE, DECK, UNKNOWN, Card, Cards
from patience.rules.notation import (
    CELLS,
    COLUMNS,
    FOUNDATIONS,
    HOME,
    KIND,
    PILE_INDEX,
    PLACES,
    RESERVE,
    SPREAD,
    STOCK,
    STOCK_MOVES,
    WASTE,
    Kind,
    Move,
    between,
    parse_move,
    parse_moves,
)
from patience.rules.opening import laid_open, opening
from patience.rules.pile_names import pile_name
from patience.rules.position import PlacedPosition, Position
from patience.rules.rules import Rules
from patience.rules.shuffle import Deal, shuffled_deck
from patience.rules.values.columns import Building, Lifting, Spaces, why_not_built
from patience.rules.values.dealing import Dealing, Reserve
from patience.rules.values.home import Home, Winning
from patience.rules.values.places import Places
from patience.rules.values.stock import Stock
from patience.words import Words, joined, say, say_as, say_counted, verbatim

_NO_CARD = ((), (UNKNOWN,))  # that a move could use
_RULES = tuple(field.name for field in fields(Rules))
# What Python calls the keys of a game file, or their tables.
_ATTRIBUTES = {
    **{"decks": "deck", "suits": "deck", "foundations": "home", "cells.count": "cell_count"},
    **{"columns.cards": "column_count", "columns.build": "building", "columns.spaces": "spaces"},
    **{"columns.face_down": "dealing", "cells.dealt": "dealing"},
}


class Game:
    """Rules with a name. It holds no state: positions go in and come out.

    A subclass declares its rules, and `Subclass(building=...)` varies any of them. The methods
    down to `is_won` are public, and check their arguments; those after it trust theirs.
    """

    id: str = ""
    title: Words | str = ""
    level: Words | str = ""
    tuned_as: str = ""  # names an engine's weights, which change its speed and never its verdict

    # The fields of `rules`, whose defaults are there.
    deck: Cards
    column_count: int
    places: Places | None
    cell_count: int
    hides_cards: bool
    building: Building
    lifting: Lifting
    spaces: Spaces
    reserve: Reserve
    stock: Stock
    home: Home
    winning: Winning
    dealing: Dealing | None

    def __init__(self, **given: Any) -> None:
        declared = {name for kind in type(self).__mro__ for name in _annotations(kind)}
        for name in given.keys() - declared:
            raise PatienceError(f"A game has no rule called {quoted(name)}.")
        self._given = given
        vars(self).update(given)
        try:
            self.rules = Rules(**{n: getattr(self, n) for n in _RULES if hasattr(self, n)})
        except RulesError as error:
            raise _in_python_names(error) from None
        vars(self).update(vars(self.rules))
        self.base = ACE  # the rank that `riders` counts from: see `at`
        self._by_base = {ACE: self}

    def __init_subclass__(cls) -> None:
        """The searches read the values, and would misplay rules that a method had changed."""
        for name in sorted(vars(cls).keys() & vars(Game).keys() - {"deal", "dealt"}):
            if callable(vars(Game)[name]) and not name.startswith("__"):
                raise PatienceError(f"A game cannot replace {name}: state its rules as values.")

    def __repr__(self) -> str:
        return f"<Game {self.id!r}>"

    @property
    def name(self) -> str:
        return self.words.english

    def deal(self, number: Deal) -> Position:
        """The opening position of a deal, given as a number or as text."""
        return self.dealt(shuffled_deck(number, self.deck))

    def dealt(self, cards: list[Card]) -> Position:
        """The opening position made of a shuffled deck."""
        return opening(self.rules, cards)

    def varied(self, **changes: Any) -> Self:
        """This game with other values for some of its rules."""
        return type(self)(**self._given | changes)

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
            return not (
                any(position.columns + position.cells + position.spread) or position.reserve
            )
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
    def has_waste(self) -> bool:
        return WASTE in self.stock_piles

    @property
    def has_base(self) -> bool:
        return self.rules.has_base

    @cached_property
    def has_twins(self) -> bool:
        """Is any card in the deck more than once?"""
        return len(self._copies) < len(self.deck)

    @property
    def has_unseen_cards(self) -> bool:
        return self.hides_cards or self.has_stock or RESERVE in self.reserves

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
        decks = 2 if self.has_twins and self.home.builds_up else 1
        return tuple(pile for suit in suits for pile in FOUNDATIONS[suit::4][:decks])

    @cached_property
    def reserves(self) -> tuple[str, ...]:
        cards = self.reserve.cards
        return SPREAD[:cards] if self.reserve.spread else (RESERVE,)[:cards]

    @cached_property
    def stock_piles(self) -> tuple[str, ...]:
        """The stock and the waste, or whichever the game has."""
        return self.stock.piles or ((WASTE,) if self.home.onto_waste else ())

    @cached_property
    def piles(self) -> tuple[str, ...]:
        return self.stock_piles + self.reserves + self.cells + self.foundations + self.tableau

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """The piles that a player may take cards from."""
        gives = {STOCK: self.stock.is_face_up, WASTE: not self.home.onto_waste}
        turned = tuple(pile for pile in self.stock.piles if gives[pile])
        taken_back = self.foundations if self.home.takes_back else ()
        return turned + self.reserves + self.cells + self.tableau + taken_back

    def at(self, position: Position) -> Game:
        """This game with its ranks counted from the position's base. Ask it what goes on what."""
        if position.base not in self._by_base:
            game = self._by_base[position.base] = copy(self)
            game.base = position.base
            for counted_from_base in ("riders", "_followers"):
                vars(game).pop(counted_from_base, None)
        return self._by_base[position.base]

    @cached_property
    def riders(self) -> dict[Card, frozenset[Card]]:
        """For each card, those that may be built on it."""
        return _cards_on(self.building, self.base)

    @cached_property
    def shows_only_what_was_built(self) -> bool:
        """With one card of a column dealt face up and none dealt later, the rest were built."""
        if not self.hides_cards or self.stock.onto_columns:
            return False
        columns, hidden, *_ = self.deal(1)
        return all(len(cards) - down <= 1 for cards, down in zip(columns, hidden, strict=True))

    def could_be_left_in_stock(self, count: int) -> bool:
        """Draws onto the columns take whole rows."""
        if not (self.stock.onto_columns and count):
            return True
        return count in range(self._stock_dealt, 0, -self.column_count)

    def laid_open(self, cards: list[Card]) -> Position:
        """For `dealt`: the cards face up across the table, with every cell free."""
        return laid_open(self.rules, cards)

    def builds_on(self, card: Card, under: Card) -> bool:
        """May `card` be put on `under` in a column?"""
        return self.building.allows(card, under, self.base)

    def moves_with(self, card: Card, under: Card) -> bool:
        """Does `card` come along when `under` is moved?"""
        return card in self._followers[under]

    def fills_space(self, card: Card) -> bool:
        return card.rank in self.spaces.ranks

    def longest_move(self, position: Position, to_space: bool) -> int:
        """The most cards that may move at once."""
        if not self.lifting.through_cells:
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
        length, followers = 1, self.at(position)._followers
        while length < face_up and cards[-length] in followers[cards[-length - 1]]:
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

    def home_pile(self, position: Position, card: Card) -> str:
        """The foundation that a card would go to."""
        first, second = FOUNDATIONS[card.suit :: 4]
        if second not in self.foundations:
            return first
        return first if len(position.cards_at(first)) < position.height_of(card) else second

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
        position = self.home.settled(position)
        while self.spaces.from_reserve and position.reserve and () in position.columns:
            position = position.shifted(RESERVE, COLUMNS[position.columns.index(())])
        return position

    # Why not

    def refusal(self, position: Position, move: Move) -> Words | None:
        """Why `move` is illegal, or None if it is legal."""
        if move in STOCK_MOVES:
            return self.stock.refusal(position, move, self.title)
        source, target, size = move
        names = self._pile_names
        if source not in names or target not in names:
            missing = target if source in names else source
            return say("{game} does not have {pile}.", game=self.title, pile=pile_name(missing))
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
        is_in_view = cards[-1] != UNKNOWN and position.hidden_at(source) < len(cards)
        if size == 1 and is_in_view and not self.places:
            return None  # the usual case, which a replay meets at nearly every move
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
        is_cell = target in self.cells
        if not (is_cell or target in self.columns):
            return say("Cards cannot be put on {pile}.", pile=pile_name(target))
        card, held = position.cards_at(source)[-size], position.cards_at(target)
        if is_cell:
            return say("A cell holds only one card.") if held or size > 1 else None
        if held and card not in (riders := self.at(position).riders[held[-1]]):
            return why_not_built(card, held[-1], riders)
        if not held and not self.fills_space(card):
            return self.spaces.refusal
        if size > 1 and size > (longest := self.longest_move(position, to_space=not held)):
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
        if self.home.takes_pairs:
            return
        lifted = position.cards_at(source)[: -self.run_length(position, source) - 1 : -1]
        riders = self.at(position).riders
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
    def _followers(self) -> dict[Card, frozenset[Card]]:
        """For each card, those that come along with it."""
        together = self.lifting.together
        return _cards_on(together, self.base) if together else self.riders

    @cached_property
    def _stock_dealt(self) -> int:
        return len(self.deal(1).stock)

    @cached_property
    def _copies(self) -> Counter[Card]:
        return Counter(self.deck)

    def _could_come_about(self, position: Position) -> bool:
        home = self.home
        if home.onto_waste and position.cards_home:
            return False
        if self.dealing and not self.could_be_left_in_stock(len(position.stock)):
            return False
        keeps_aces = home.aces_first and not home.takes_back
        if keeps_aces and not all(map(position.cards_at, self.foundations)):
            return False
        if self.spaces.from_reserve and position.reserve and () in position.columns:
            return False
        return not self.shows_only_what_was_built or all(
            self.building.allows(card, under, position.base)
            for column, down in zip(position.columns, position.hidden, strict=True)
            for under, card in pairwise(column[down:])
        )

    def _check_piles(self, position: Position) -> None:
        if not isinstance(position, Position):
            raise PatienceError(f"{quoted(repr(position))} is not a position.")
        rows = self.places.sizes if self.places else ()
        if not (
            len(position.columns) == len(position.hidden) == len(self.tableau)
            and (not isinstance(position, PlacedPosition) or position.rows == rows)
            and len(position.cells) == self.cell_count
            and (not position.stock or self.has_stock)
            and (not position.waste or self.has_waste)
            and (not position.reserve or RESERVE in self.reserves)
            and len(position.spread) == self.reserve.spread * self.reserve.cards
            and (position.base == ACE or self.has_base)
            and (not any(position.second_foundations) or (self.has_twins and self.home.builds_up))
            and (self.hides_cards or not any(position.hidden))
        ):
            raise PatienceError(f"That position has piles that do not belong to {self.name}.")


@cache
def _cards_on(building: Building, base: int) -> dict[Card, frozenset[Card]]:
    return {
        under: frozenset(card for card in DECK if building.allows(card, under, base))
        for under in (*DECK, UNKNOWN)
    }


def _in_python_names(error: RulesError) -> RulesError:
    def named(key: str) -> str:
        table = key.partition(".")[0]
        return _ATTRIBUTES.get(key) or _ATTRIBUTES.get(table, table)

    if error.other:
        return RulesError.clash(named(error.key), named(error.other))
    return RulesError(named(error.key), error.reason)


def _not_known(pile: str) -> Words:
    return say(
        "The top card of {pile} is not known: write its name in the layout in place of ??.",
        pile=pile_name(pile),
    )


def _annotations(kind: type) -> Iterable[str]:
    return getattr(kind, "__annotations__", ())


def _as_move(move: Move | str) -> Move:
    return parse_move(move) if isinstance(move, str) else move
