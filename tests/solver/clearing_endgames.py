"""Seeded endgames of the games that are won by clearing the table."""

from random import Random

from patience import Position
from patience.rules.cards import DECK
from patience.rules.values.home import Pairs


def endgame(game, seed):
    """A few cards of a few ranks, so that wins and losses are both common."""
    random = Random(seed)
    is_pairs = isinstance(game.home, Pairs)
    ranks = (4, 5, 6, 7, 8, 9, 13) if is_pairs else (1, 2, 3, 4, 5, 11, 12, 13)
    cards = [card for card in DECK if card.rank in ranks]
    random.shuffle(cards)
    count = random.randint(3, 7 if is_pairs else 9)
    columns = [() for _ in game.tableau]
    for index in range(count):
        columns[index if game.places else random.randrange(4)] += (cards.pop(),)
    stock = tuple(cards.pop() for _ in range(random.randint(2, 7)))
    waste = tuple(cards.pop() for _ in range(random.randint(0, 4)))
    passes = random.choice((1, 2, 3, 3, 3)) if game.pass_limit == 3 else 1
    return Position(tuple(columns), (0,) * len(columns), (0,) * 4, (), stock, waste, passes)
