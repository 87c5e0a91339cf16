"""Small seeded Klondike endgames, and a search of them that uses only the rules engine."""

from functools import cache
from heapq import heappop, heappush
from random import Random

from patience.games import GAMES
from patience.rules.cards import KING, SUITS, Card
from patience.rules.position import Position

LEVELS = ("klondike-easy", "klondike-medium", "klondike-hard")


@cache
def narrow_game(level, column_count):
    """With fewer columns, even a few cards can run short of spaces."""
    return GAMES[level].varied(dealing=None, column_count=column_count)


def random_endgame(level, seed, fewest=9, most=14):
    """Uneven foundations, a part-turned stock, any pass, and some face-up cards out of sequence."""
    random = Random(seed)
    game = narrow_game(level, random.choice((2, 3, 3, 3, 4, 7)))
    heights = [KING] * 4
    odds = [random.uniform(1, 4) for _ in SUITS]
    for _ in range(random.randint(fewest, most)):
        heights[random.choices(SUITS, [odds[suit] * bool(heights[suit]) for suit in SUITS])[0]] -= 1
    cards = [Card(rank, suit) for suit in SUITS for rank in range(heights[suit] + 1, KING + 1)]
    random.shuffle(cards)
    row = [cards.pop() for _ in range(random.randint(0, len(cards) // 2))]
    columns = [[] for _ in range(game.column_count)]
    # Low cards tend to be buried, or nearly every endgame would be a win.
    for card in sorted(cards, key=lambda card: card.rank + random.uniform(0, len(cards) / 4)):
        random.choice(columns[:3]).append(card)
    hidden = [max(0, len(column) - random.choice((1, 1, 1, 2, 4))) for column in columns]
    cursor = random.randint(0, len(row))
    return game, Position(
        tuple(map(tuple, columns)),
        tuple(hidden),
        tuple(heights),
        stock=tuple(row[cursor:]),
        waste=tuple(row[:cursor]),
        pass_number=random.randint(1, 3),
    )


def can_win(game, start, most=300):
    """Tries every legal move, furthest position first. None if there are too many positions."""
    seen = {_in_column_order(game, start)}
    pending = [(0, 0, start)]
    while pending:
        position = heappop(pending)[-1]
        if game.is_won(position):
            return True
        if len(seen) > most:
            return None
        for move in game.legal_moves(position):
            after = _in_column_order(game, game.apply_unchecked(position, move))
            if after not in seen:
                seen.add(after)
                unturned = sum(after.hidden) + len(after.stock) + len(after.waste)
                heappush(pending, (unturned - after.cards_home, len(seen), after))
    return False


def labelled_endgames(level, seeds, most=300):
    """Games, positions and whether they can be won, along random play until a loss."""
    for seed in seeds:
        game, position = random_endgame(level, seed)
        random = Random(seed)
        for _ in range(6):
            if (label := can_win(game, position, most)) is None:
                break
            yield game, position, label
            if not label or not (moves := game.legal_moves(position)):
                break
            position = game.apply(position, random.choice(moves))


def _in_column_order(game, position):
    columns, hidden = zip(*sorted(zip(position.columns, position.hidden, strict=True)), strict=True)
    return game.identity(position._replace(columns=columns, hidden=hidden))
