"""Seeded endgames of the open games, and a search of them that knows only the engine."""

from functools import cache
from random import Random

from engine.positions import DECLARED
from patience import Position
from patience.engines.freecell.board import rules_of
from patience.engines.freecell.weights import TUNED
from patience.rules.cards import DECK

OPEN_GAMES = ["castle", "freecell", "eight-off"]

# On a full table nearly every endgame is won, so these have fewer piles:
# the game, its columns and cells, and the most ranks left to play.
SHAPES = [
    ("castle", 3, 0, 3),
    ("castle", 4, 0, 4),
    ("castle", 5, 0, 6),
    ("freecell", 3, 1, 4),
    ("freecell", 4, 1, 6),
    ("freecell", 2, 2, 4),
    ("eight-off", 3, 2, 4),
    ("eight-off", 2, 3, 4),
    ("bakers-game", 3, 1, 4),
]


@cache
def cramped(shape):
    """The real game with fewer piles, the search's rules for it, and its weights."""
    game_id, columns, cells, _ = shape
    game = DECLARED[game_id].varied(dealing=None, column_count=columns, cell_count=cells)
    return game, rules_of(game), TUNED[game_id]


def endgame(shape, seed):
    """Uneven foundations and the other cards scattered, with some runs and cells filled."""
    game = cramped(shape)[0]
    random = Random(seed)
    foundations = tuple(13 - shape[3] + random.choice((0, 0, 0, 1, 2, 3)) for _ in range(4))
    left = [card for card in DECK if card.rank > foundations[card.suit]]
    random.shuffle(left)
    cells = tuple(left.pop() if left and random.random() < 0.3 else None for _ in game.cells)
    columns = [[] for _ in game.columns]
    while left:
        column = random.choice(columns)
        fitting = [card for card in left if column and game.builds_on(card, column[-1])]
        card = fitting[0] if fitting and random.random() < 0.3 else left[0]
        left.remove(card)
        column.append(card)
    return Position(tuple(map(tuple, columns)), (0,) * len(columns), foundations, cells)


@cache
def can_win(game, position, most_positions=1500):
    """Tries every legal move, with no pruning and no symmetry. None if that takes too long."""
    seen, waiting = {position}, [position]
    while waiting:
        position = waiting.pop()
        if game.is_won(position):
            return True
        if len(seen) > most_positions:
            return None
        for move in sorted(game.legal_moves(position), key=lambda move: move.target == "f"):
            after = game.identity(game.apply_unchecked(position, move))
            if after not in seen:
                seen.add(after)
                waiting.append(after)
    return False
