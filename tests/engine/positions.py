"""Positions for tests: written out by hand, or reached by seeded random play."""

from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

import pytest

from engine.mixes import endgame
from engine.referee import BY_THEIR_KEYS
from patience import GAMES, Card, IllegalMoveError, Position, games, parse_move
from patience.rules.cards import DECK
from patience.rules.values.home import Winning
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs

DATA = Path(__file__).parents[2] / "data"
CARDS = {str(card): card for card in DECK}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)

DECLARED = games.EVERY_GAME
every_declared_game = pytest.mark.parametrize("game", DECLARED.values(), ids=DECLARED)


def cards(text):
    return tuple(CARDS[word.strip("<>")] for word in text.split())


class Table:
    """A few cards in a game, with `|` between columns and the last ones left empty."""

    def __init__(self, game_id, columns="", *, stock="", waste="", cells="", home="", pass_=1):
        self.game = game = DECLARED[game_id]
        texts = (columns.split("|") + [""] * len(game.tableau))[: len(game.tableau)]
        held = cards(cells) + (None,) * game.cell_count
        heights = {card.suit: card.rank for card in cards(home)}
        self.position = Position(
            columns=tuple(map(cards, texts)),
            hidden=tuple(text.count("<") for text in texts),
            foundations=tuple(heights.get(suit, 0) for suit in range(4)),
            cells=held[: game.cell_count],
            stock=cards(stock),
            waste=cards(waste),
            pass_number=pass_,
        )

    def play(self, moves):
        for move in map(parse_move, moves.split()):
            assert move in self.game.legal_moves(self.position)
            self.position = self.game.apply(self.position, move)
        return self

    def refusal(self, text):
        move = parse_move(text)
        assert move not in self.game.legal_moves(self.position)
        with pytest.raises(IllegalMoveError) as refused:
            self.game.apply(self.position, move)
        return str(refused.value)

    def __getitem__(self, pile):
        """A pile's cards, buried card first, with the face-down ones in angle brackets."""
        hidden = self.position.hidden_at(pile)
        pile_cards = enumerate(self.position.cards_at(pile))
        return " ".join(f"<{card}>" if n < hidden else str(card) for n, card in pile_cards)


def random_walk(game, seed, length):
    """The positions of one game of random moves, which leans towards runs and foundations."""
    random = Random(seed)
    position = game.deal(random.randrange(1, 64_000))
    for _ in range(length):
        yield position
        moves = sorted(game.legal_moves(position))
        if not moves:
            return
        weights = [20 if move.target == "f" else move.size**2 for move in moves]
        position = game.apply(position, random.choices(moves, weights)[0])


def scattered(game, seed):
    """A possible position that random play seldom reaches: spaces, long runs, cards home."""
    random = Random(seed)
    if game.winning is Winning.TABLE_CLEAR:
        return _partly_cleared(game, seed)
    if game.id in BY_THEIR_KEYS:
        return endgame(game, seed, random.randint(8, 30))
    if game.home.builds_up:
        level = random.randint(1, 12)
        home = Counter({suit: max(1, level + random.randint(-2, 1)) for suit in range(4)})
    else:
        runs = random.sample([card.suit for card in game.deck[::13]], random.randint(1, 7))
        home = Counter(runs * 13)
    foundations = tuple(home[suit] for suit in range(4))
    left = list((Counter(game.deck) - Counter(cards_home(foundations))).elements())
    random.shuffle(left)
    columns = [_take_run(game, left, random) for _ in game.columns]
    cells = tuple(left.pop() if left and random.random() < 0.5 else None for _ in game.cells)
    stock, waste = [], []
    if game.draw_size:
        stock, waste = (_take(left, random.randint(0, 12)) for _ in range(2))
    elif game.has_stock:
        stock = _take(left, len(left) // 20 * 10)
    hidden = [0] * len(columns)
    filled = [index for index, column in enumerate(columns) if column] or [0]
    for card in left:
        index = random.choice(filled)
        hidden[index] += game.hides_cards and bool(columns[index])
        columns[index].insert(0, card)
    parts = foundations, cells, tuple(stock), tuple(waste)
    pass_number = random.randint(1, 3) if game.draw_size else 1
    return Position(tuple(map(tuple, columns)), tuple(hidden), *parts, pass_number)


@cache
def _proofs(game_id):
    return read_proofs(DATA, game_id).proofs


def _partly_cleared(game, seed):
    """Late in a game that draws only when it must, or that follows a winning line."""
    random = Random(seed)
    proofs = _proofs(game.id)
    if proofs and seed % 2:
        deal, _, line = proofs[seed]
        return game.replay(game.deal(deal), decode_line(line))[-random.randint(2, 25)]
    position = game.deal(seed + 1)
    for _ in range(random.randint(10, 90)):
        moves = game.home_moves(position) or game.legal_moves(position)
        if not moves or game.is_won(after := game.apply(position, random.choice(moves))):
            break
        position = after
    return position


def sample_positions(game, count):
    walks = [list(random_walk(game, seed, 100))[::10] for seed in range(count // 20)]
    walked = [position for walk in walks for position in walk]
    return walked + [scattered(game, seed) for seed in range(count - len(walked))]


def cards_home(foundations):
    return [Card(n % 13 + 1, suit) for suit in range(4) for n in range(foundations[suit])]


def _take(left, count):
    return [left.pop() for _ in range(min(count, len(left)))]


def _take_run(game, left, random):
    run = _take(left, random.random() < 0.8)
    while 0 < len(run) < 12 and random.random() < 0.8:
        fitting = [card for card in left if game.builds_on(card, run[-1])]
        if not fitting:
            break
        left.remove(fitting[0])
        run.append(fitting[0])
    return run
