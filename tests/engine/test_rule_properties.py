"""What holds in every position of every game."""

from collections import Counter
from functools import cache

import pytest

from engine.positions import every_declared_game, sample_positions
from engine.referee import referee_moves
from patience import GAMES, IllegalMoveError, Move, format_layout, parse_layout, parse_move
from patience.rules.notation import CELLS, COLUMNS, DRAW, FOUNDATIONS, PLACES, RECYCLE, between
from patience.screening.line_code import decode_line, encode_line

# How many sequences of one move, two moves and so on there are from deal 2, by the referee.
PERFT = {
    "klondike-easy": [3, 9, 27, 82, 254, 783, 2372],
    "klondike-medium": [3, 10, 34, 114, 374, 1182, 3634],
    "klondike-hard": [3, 10, 34, 114, 374, 1182, 3634],
    "castle": [2, 3, 5, 13, 35],
    "freecell": [33, 940, 21616],
    "eight-off": [51, 2326, 94050],
    "spider-1": [8, 59, 435, 3365],
    "spider-2": [8, 53, 333, 2129],
    "spider-4": [8, 53, 333, 2119],
}


@cache
def samples(game):
    return sample_positions(game, 120)


def all_cards(position):
    home = (card for pile in FOUNDATIONS for card in position.cards_at(pile))
    return Counter([*position.cards_in_play(), *home])


def perft(game, position, depth):
    moves = game.legal_moves(position)
    if depth == 1:
        return len(moves)
    return sum(perft(game, game.apply(position, move), depth - 1) for move in moves)


@every_declared_game
def test_legal_moves_agree_with_a_second_statement_of_the_rules(game):
    for position in samples(game):
        assert sorted(game.legal_moves(position)) == sorted(referee_moves(game.id, position))


@every_declared_game
def test_no_move_loses_or_doubles_a_card_or_leaves_one_face_down_on_top(game):
    deck = Counter(game.deck)
    for position in samples(game):
        for move in game.legal_moves(position):
            after = game.apply(position, move)
            if game.foundations:
                assert all_cards(after) == deck
            else:
                gone = deck - Counter(after.cards_in_play())
                assert gone.total() == after.cards_home == 52 - len(list(after.cards_in_play()))
            for pile, column, hidden in zip(game.tableau, after.columns, after.hidden, strict=True):
                assert 0 <= hidden < max(len(column), 1) + game.is_covered(after, pile)


@every_declared_game
def test_a_move_applies_if_and_only_if_it_is_listed(game):
    longest = max(len(column) for position in samples(game)[::6] for column in position.columns)
    piles = [*COLUMNS, *CELLS, *FOUNDATIONS, "w", "f", "stock", "r", "r1", "t19", "c9"]
    piles += PLACES if game.places else PLACES[:1]
    moves = [Move(source, target) for source in piles for target in piles]
    moves += [between("stock", "w"), between("w", "stock")]
    moves += [Move(a, b, size) for a in piles for b in ("t1", "c1", "f") for size in (0, 2)]
    moves += [Move(a, b, size) for a in COLUMNS for b in COLUMNS for size in range(2, longest + 2)]
    assert {DRAW, RECYCLE} < set(moves)
    for position in samples(game)[::6]:
        applied = set()
        for move in moves:
            try:
                game.apply(position, move)
                applied.add(move)
            except IllegalMoveError as refusal:
                assert str(refusal).endswith(".")
        assert applied == set(game.legal_moves(position))


@every_declared_game
def test_moves_survive_notation_and_the_line_code(game):
    for position in samples(game):
        moves = game.legal_moves(position)
        assert [parse_move(str(move)) for move in moves] == moves
        assert decode_line(encode_line(moves)) == moves


@every_declared_game
def test_positions_survive_layout_text(game):
    for position in samples(game):
        assert parse_layout(game, format_layout(game, position)) == position


@pytest.mark.parametrize(("game_id", "counts"), PERFT.items())
def test_move_counts(game_id, counts):
    game = GAMES[game_id]
    assert [perft(game, game.deal(2), depth) for depth in range(1, len(counts) + 1)] == counts


def test_replay_names_the_first_illegal_move():
    game = GAMES["klondike-easy"]
    with pytest.raises(IllegalMoveError, match=r"^Move 2, recycle, is illegal\. The waste turns"):
        game.replay(game.deal(1), [DRAW, RECYCLE, RECYCLE])
