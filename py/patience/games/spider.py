"""Spider, in one, two or four suits."""

from __future__ import annotations

from patience.games import groups
from patience.games.site_game import Plans, Rating, SiteGame
from patience.rules.cards import ACE, CLUBS, DIAMONDS, HEARTS, KING, SPADES, Card
from patience.rules.position import Position, dealt_across
from patience.rules.shuffle import Deal, shuffled_suits
from patience.rules.values.building import DOWN_IN_ANY_SUIT
from patience.rules.values.home import WholeSuits
from patience.rules.values.lifting import RUNS_IN_SUIT
from patience.rules.values.stock import DealtStock
from patience.words import say, say_as, say_counted

_PLANS = Plans(
    15,
    (
        """
        stock .  .  .  .  .  fC fD fH fS
        t1    t2 t3 t4 t5 t6 t7 t8 t9 t10
        """,
        """
        stock .  t1 t2 t3 t4 t5 t6 t7 t8 t9 t10
        fS    fC .  .  .  .  .  .  .  .  .  .
        fH    fD .  .  .  .  .  .  .  .  .  .
        """,
    ),
)
_RUNS = 8


class Spider(SiteGame):
    family = "spider"
    title = say_as("game", "Spider")
    summary = say("Two decks, ten columns, eight suits to assemble.")
    how_to = say("Build down in any suit; only one-suit runs move. King to ace in suit clears.")
    group = groups.LONG

    column_count = 10
    hides_cards = True
    building = DOWN_IN_ANY_SUIT
    lifting = RUNS_IN_SUIT
    stock = DealtStock()
    home = WholeSuits()

    plans = _PLANS
    screen_limit = 50_000
    scorings = ("suits",)

    def deal(self, number: Deal) -> Position:
        return self.dealt(shuffled_suits(number, [card.suit for card in self.deck[::KING]]))

    def dealt(self, cards: list[Card]) -> Position:
        columns = dealt_across(cards[:54], 10)
        hidden = tuple(len(column) - 1 for column in columns)
        return Position(columns, hidden, stock=tuple(cards[54:]))


def _level(suit_count: int, rating: Rating) -> Spider:
    suits = (SPADES, HEARTS, CLUBS, DIAMONDS)[:suit_count] * (_RUNS // suit_count)
    return Spider(
        id=f"spider-{suit_count}",
        level=say_counted("{count} suit", "{count} suits", suit_count),
        deck=tuple(Card(rank, suit) for suit in suits for rank in range(ACE, KING + 1)),
        rating=rating,
    )


LEVELS = (
    _level(1, Rating(-150, -420)),
    _level(2, Rating(-1060, -1225)),
    _level(4, Rating(-1555, -1655)),
)
