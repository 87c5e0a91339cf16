"""An open game's rules as tables. Here a card is its index in `DECK`: 4 x rank + suit, from 0."""

from __future__ import annotations

from functools import cached_property, lru_cache

from patience.rules.cards import DECK, KING, SUITS
from patience.rules.game import Game
from patience.rules.values.lifting import ONE_CARD

CARDS = range(len(DECK))
NOTHING = -1  # in place of a card or a kind
INDEX = {card: index for index, card in enumerate(DECK)}
HOME_KEY_BITS = 16

_MOST_HOMES_KEPT = 2000


class Rules:
    """What the search needs to know of a game, read off the game itself.

    `run_limit[free cells][spaces other than the target]` is the longest run that a step carries.
    If `moves_runs`, that is one move of the game; otherwise it is spelled out through the spaces.
    """

    def __init__(self, game: Game) -> None:
        self.columns = game.columns
        self.cells = game.cells
        self.moves_runs = game.lifting != ONE_CARD
        self.run_limit = [
            [_longest_run(game, free, spaces) for spaces in range(game.column_count + 1)]
            for free in range(game.cell_count + 1)
        ]
        self.fills_space = [game.fills_space(card) for card in DECK]
        # A card's riders may be built on it, and its hosts are those that it may be built on.
        self.riders = [[c for c in CARDS if game.builds_on(DECK[c], host)] for host in DECK]
        self.rider_bits = [*(sum(1 << c for c in riders) for riders in self.riders), 0]
        self.hosts = [[host for host in CARDS if card in self.riders[host]] for card in CARDS]
        # Twins differ only in their foundation. The first of them stands for their kind.
        roles = [(self.riders[card], self.hosts[card]) for card in CARDS]
        self.twins = [[card for card in CARDS if roles[card] == role] for role in roles]
        self.kind = [twins[0] for twins in self.twins]
        self.has_twins = self.kind != list(CARDS)
        self.takes = [self.kind[riders[0]] if riders else NOTHING for riders in self.riders]
        self._homes: dict[int, Home] = {}

    def home(self, heights: tuple[int, ...]) -> Home:
        return self.home_by_key(sum(heights[suit] << 4 * suit for suit in SUITS))

    def home_by_key(self, key: int) -> Home:
        if key not in self._homes:
            if len(self._homes) == _MOST_HOMES_KEPT:
                self._homes.clear()
            self._homes[key] = Home(self, key)
        return self._homes[key]


rules_of = lru_cache(maxsize=16)(Rules)


def _longest_run(game: Game, free: int, spaces: int) -> int:
    if game.lifting == ONE_CARD:
        return 1 << spaces if all(map(game.fills_space, DECK)) else 1
    return game.lifting.room(free, spaces) if game.lifting.room else KING


class Home:
    """One state of the foundations. Its key holds their heights, four bits each."""

    def __init__(self, rules: Rules, key: int) -> None:
        self._rules = rules
        self.heights = heights = [key >> 4 * suit & 15 for suit in SUITS]
        self.key = key
        self.playable = {4 * heights[suit] + suit for suit in SUITS if heights[suit] < KING}
        self.is_full = not self.playable

    @cached_property
    def safe(self) -> set[int]:
        return set(filter(self._is_needless, self.playable))

    def holds(self, card: int) -> bool:
        return card // 4 < self.heights[card % 4]

    def after(self, card: int) -> Home:
        return self._rules.home_by_key(self.key + (1 << card % 4 * 4))

    def _is_needless(self, card: int) -> bool:
        """Is whatever could be built on the card at home, or able to go there just as safely?"""
        for rider in self._rules.riders[card]:
            if not (self.holds(rider) or (rider in self.playable and self._is_needless(rider))):
                return False
        return True
