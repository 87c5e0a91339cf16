"""What the adviser's tests share."""

from random import Random

from patience import parse_layout
from patience.engines.adviser import advise_steps, appraise_steps
from patience.engines.seen import as_seen
from patience.engines.work import run_to_end
from patience.rules.cards import UNKNOWN


def advise(game, seen):
    return run_to_end(advise_steps(game, seen))


def appraise(game, seen, moves=None):
    return run_to_end(appraise_steps(game, seen, moves))


def seen_in(game, text):
    return as_seen(game, [parse_layout(game, text)])


def wandered(game, seed, length):
    """The moves and positions of a careless game."""
    random = Random(seed)
    moves, positions = [], [game.deal(1_000_000 + seed)]
    while len(moves) < length and (legal := game.legal_moves(positions[-1])):
        moves.append(random.choice(legal))
        positions.append(game.apply_unchecked(positions[-1], moves[-1]))
    return moves, positions


def with_unseen_shuffled(game, positions, seed):
    """A start from which the same moves would show the same cards, and hide others."""
    start, seen = positions[0], as_seen(game, positions)
    unseen_stock = seen.stock.count(UNKNOWN)
    kept = len(start.stock) - unseen_stock
    pairs = list(zip(start.columns, seen.hidden, strict=True))
    cards = [card for column, hidden in pairs for card in column[:hidden]] + [*start.stock[kept:]]
    Random(seed).shuffle(cards)
    columns = tuple((*(cards.pop() for _ in range(down)), *column[down:]) for column, down in pairs)
    return start._replace(columns=columns, stock=start.stock[:kept] + tuple(cards))
