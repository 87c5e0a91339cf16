"""A game's rules as one frozen value, which is checked when it is made."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, replace

from patience.errors import RulesError
from patience.rules.cards import ACE, DECK, KING, Card, Cards
from patience.rules.notation import CELLS, COLUMNS, PLACES, SPREAD
from patience.rules.values.columns import ANY_CARD, NO_BUILDING, RUNS, Building, Lifting, Spaces
from patience.rules.values.dealing import Dealing, Reserve
from patience.rules.values.home import Foundations, Home, NextRank, Pairs, WholeSuits, Winning
from patience.rules.values.places import Places
from patience.rules.values.stock import NO_STOCK, DealtStock, NoStock, Stock, TurnedStock
from patience.words import say, say_counted

MOST_CARDS = 2 * len(DECK)

# The searches trust a value to mean what it says, so a subclass of one is no value.
_KINDS: dict[str, tuple[type, ...]] = {
    "building": (Building,),
    "lifting": (Lifting,),
    "spaces": (Spaces,),
    "reserve": (Reserve,),
    "stock": (NoStock, TurnedStock, DealtStock),
    "home": (Foundations, WholeSuits, NextRank, Pairs),
    "winning": (Winning,),
    "places": (Places, type(None)),
    "dealing": (Dealing, type(None)),
}


@dataclass(frozen=True)
class Rules:
    """Raises RulesError, which names the rule at fault as a game file does."""

    deck: Cards = DECK
    column_count: int = 0
    places: Places | None = None
    cell_count: int = 0
    hides_cards: bool = False  # the columns or places are dealt partly face down
    building: Building = NO_BUILDING
    lifting: Lifting = RUNS
    spaces: Spaces = ANY_CARD
    reserve: Reserve = Reserve()  # noqa: RUF009 (it is frozen)
    stock: Stock = NO_STOCK
    home: Home = Foundations()  # noqa: RUF009
    winning: Winning = Winning.ALL_HOME
    dealing: Dealing | None = None  # None deals every card across, unless `Game.dealt` is replaced

    def __post_init__(self) -> None:
        for name, kinds in _KINDS.items():
            if type(getattr(self, name)) not in kinds:
                raise RulesError(name, "use one of the values in patience.variants.")
        object.__setattr__(self, "deck", tuple(self.deck))
        self._check_sizes()
        if isinstance(self.home, Foundations):
            copies = max(Counter(self.deck).values())
            if copies > 2:
                raise RulesError.clash("suits", "foundations.build")
            object.__setattr__(self, "home", replace(self.home, piles_a_suit=copies))
        self._check_mix()
        if self.dealing:
            self._check_dealing(self.dealing)

    @property
    def pile_count(self) -> int:
        """Of columns or places."""
        return len(self.places.spots) if self.places else self.column_count

    @property
    def has_base(self) -> bool:
        """May the foundations start from another rank than the ace?"""
        first = self.home.first_card
        return self.home.builds_up and first is not None and first[0] != ACE

    @property
    def cards_dealt_home(self) -> Cards:
        """Those that start at home in every deal."""
        if self.home.aces_first:
            return tuple(card for card in self.deck if card.rank == ACE)
        return (self.home.first_card,) if isinstance(self.home.first_card, Card) else ()

    @property
    def cards_beside_table(self) -> int:
        """How many are dealt home or to the reserve."""
        return len(self.cards_dealt_home) + (self.home.first_card == "dealt") + self.reserve.cards

    def _check_sizes(self) -> None:
        if not 0 < len(self.deck) <= MOST_CARDS or not set(DECK).issuperset(self.deck):
            raise RulesError("decks", f"a deck is 1 to {MOST_CARDS} cards of the usual pack.")
        if self.places:
            check_number("places.rows", self.pile_count, 1, len(PLACES))
        else:
            check_number("columns.cards", self.column_count, 1, len(COLUMNS))
        check_number("cells.count", self.cell_count, 0, len(CELLS))
        most = len(SPREAD if self.reserve.spread else self.deck)
        check_number("reserve.cards", self.reserve.cards, 0, most)
        if isinstance(self.stock, TurnedStock):
            check_number("stock.draw", self.stock.draw_size, 1, len(self.deck))
        if self.stock.passes is not None:
            check_number("stock.passes", self.stock.passes, 1, 999)

    def _check_mix(self) -> None:
        home, stock, spaces = self.home, self.stock, self.spaces
        first, has_places = home.first_card, bool(self.places)
        is_any_rank = len(spaces.ranks) in (0, KING)
        clashes = {
            ("places.rows", "columns.cards"): has_places and self.column_count > 0,
            ("places.rows", "stock.onto"): has_places and stock.onto_columns,
            ("places.rows", "foundations.build"): has_places and home.takes_whole_suits,
            ("columns.build", "foundations.build"): home.takes_pairs
            and self.building != NO_BUILDING,
            ("cells.count", "foundations.build"): home.takes_pairs and self.cell_count > 0,
            ("stock.onto", "foundations.build"): home.onto_waste and stock.onto_columns,
            ("winning", "foundations.build"): home.onto_waste and self.winning is Winning.ALL_HOME,
            ("columns.spaces", "reserve.cards"): spaces.from_reserve and not self.reserve.cards,
            ("columns.spaces", "reserve.spread"): spaces.from_reserve and self.reserve.spread,
            # Some play kings, and some the rank below the base.
            ("columns.spaces", "foundations.start"): self.has_base and not is_any_rank,
            ("foundations.start", "aces_first"): home.aces_first and first is not None,
            ("foundations.start", "suits"): first not in (None, "dealt", *self.deck),
        }
        for keys, is_clash in clashes.items():
            if is_clash:
                raise RulesError.clash(*keys)

    def _check_dealing(self, dealing: Dealing) -> None:
        key = "places.rows" if self.places else "columns.cards"
        for named, counts in ((key, dealing.cards), ("columns.face_down", dealing.face_down)):
            if len(counts) != self.pile_count:
                reason = say_counted(
                    "give {count} number, one for each column.",
                    "give {count} numbers, one for each column.",
                    self.pile_count,
                )
                raise RulesError(named, reason)
        for cards, down in zip(dealing.cards, dealing.face_down, strict=True):
            check_number(key, cards, int(self.spaces.from_reserve), MOST_CARDS)
            if not 0 <= down <= (cards if self.places else max(0, cards - 1)):
                raise RulesError("columns.face_down", say("a column's top card must be face up."))
        for cell in dealing.cells:
            check_number("cells.dealt", cell, 1, self.cell_count)
        if any(dealing.face_down) != self.hides_cards:
            raise RulesError.clash("columns.face_down", "hides_cards")
        if dealing.sends_home and (
            self.hides_cards or self.has_base or self.reserve.cards or not self.home.builds_up
        ):
            reason = say("this needs foundations from the ace, no reserve and no face-down cards.")
            raise RulesError("foundations.as_dealt", reason)
        self._check_total(key, sum(dealing.cards) + len(set(dealing.cells)))

    def _check_total(self, key: str, on_table: int) -> None:
        dealt, deck = on_table + self.cards_beside_table, len(self.deck)
        if not on_table:
            raise RulesError(key, say("deal at least one card."))
        if dealt > deck:
            reason = say(
                "the deal needs {dealt} cards, and there are {deck}.", dealt=dealt, deck=deck
            )
            raise RulesError(key, reason)
        if dealt < deck and not self.stock.piles:
            reason = say(
                "only {dealt} of the {deck} cards are dealt. Deal the rest, or add a stock.",
                dealt=dealt,
                deck=deck,
            )
            raise RulesError(key, reason)
        if dealt == deck and self.stock.piles:
            raise RulesError("stock", say("every card is dealt, so none is left for a stock."))
        if self.home.onto_waste and not (self.home.first_card or self.stock.piles):
            raise RulesError("foundations.start", say("with no stock, a card must start the pile."))


def check_number(key: str, number: object, least: int, most: int) -> int:
    if type(number) is not int or not least <= number <= most:
        reason = say("use a whole number from {least} to {most}.", least=least, most=most)
        raise RulesError(key, reason)
    return number
