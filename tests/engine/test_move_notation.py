from random import Random

import pytest

from patience import GAMES, Move, NotationError, parse_move, parse_moves
from patience.rules.notation import DRAW, MAX_MOVES, RECYCLE, format_moves
from patience.screening.line_code import decode_line, encode_line

SPELLINGS = [
    ("t3-t5", Move("t3", "t5"), "ce"),
    ("t3-t5x4", Move("t3", "t5", 4), "ce4"),
    ("t10-t1x13", Move("t10", "t1", 13), "ja13"),
    ("w-t2", Move("w", "t2"), "wb"),
    ("t7-f", Move("t7", "f"), "gz"),
    ("fH-t1", Move("fH", "t1"), "ua"),
    ("t2-c1", Move("t2", "c1"), "bk"),
    ("c8-f", Move("c8", "f"), "rz"),
    ("draw", DRAW, "x"),
    ("recycle", RECYCLE, "y"),
]


@pytest.mark.parametrize(("text", "move", "code"), SPELLINGS)
def test_spellings(text, move, code):
    assert parse_move(text) == parse_move(f" {text.swapcase()}\n") == move
    assert str(move) == text
    assert (encode_line([move]), decode_line(code)) == (code, [move])


@pytest.mark.parametrize(
    "text", ["", "t1", "t1-", "t0-t1", "t1-t2x0", "t1-x", "f-t1", "t1-fH", "t1-t2-t3", "t\u0661-f"]
)
def test_what_is_not_a_move_is_refused_with_examples(text):
    with pytest.raises(NotationError, match="is not a move: write one like t3-t5"):
        parse_move(text)


def test_lists_take_commas_or_white_space():
    moves = parse_moves("t1-t3,t4-f draw,\n\trecycle,")
    assert format_moves(moves) == "t1-t3,t4-f,draw,recycle"


def test_lists_have_a_limit():
    assert len(parse_moves("draw," * MAX_MOVES)) == 10_000
    with pytest.raises(NotationError, match="the limit is 10,000"):
        parse_moves("draw," * (MAX_MOVES + 1))


@pytest.mark.parametrize("text", ["a", "ab1", "ab60", "x2", "as", "ab cd", "A"])
def test_damaged_line_codes_are_refused(text):
    with pytest.raises(NotationError):
        decode_line(text)


def test_fuzzed_moves_are_refused_in_one_line_or_judged_by_every_game():
    random = Random(3)
    pieces = [*"tcwfx-019CH ,\n\0é", "t1", "t10", "t99", "c2", "fS", "-t3", "-f", "x13", "draw"]
    positions = [(game, game.deal(1)) for game in GAMES.values()]
    parsed = 0
    for _ in range(20_000):
        try:
            moves = parse_moves("".join(random.choices(pieces, k=random.randint(1, 4))))
        except NotationError as error:
            assert len(str(error).splitlines()) == 1
            continue
        for move in moves:
            parsed += 1
            assert parse_move(str(move)) == move
            for game, position in positions:
                is_legal = game.why_refused(position, move) is None
                assert is_legal == (move in game.legal_moves(position))
    assert parsed > 200
