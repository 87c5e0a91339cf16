import shutil
import subprocess
from random import Random

import pytest

from engine.positions import DECLARED, Table, scattered
from patience import GAMES, PatienceError, format_layout, format_moves
from patience.cli.standard_notation import read_line, standard_words

FREECELL = GAMES["freecell"]
WITH_CELLS = {game.id: game for game in DECLARED.values() if game.cell_count}


def test_a_run_is_as_long_as_fits_and_counted_in_hexadecimal_to_a_space():
    position = Table("freecell", "9S 8H 7S | TD | 2C").position
    moves, _ = read_line(FREECELL, position, "12 3A a3 24v4 45 56vb")
    assert format_moves(moves) == "t1-t2x3,t3-c1,c1-t3,t2-t4x4,t4-t5,t5-t6x11"


@pytest.mark.parametrize("game", WITH_CELLS.values(), ids=WITH_CELLS)
def test_every_legal_move_is_read_as_it_was_written(game):
    for seed in range(20):
        position = scattered(game, seed)
        for move in game.legal_moves(position):
            assert read_line(game, position, *standard_words(game, position, [move]))[0] == [move]


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs Freecell Solver")
@pytest.mark.parametrize(
    ("game_id", "options"),
    [
        ("freecell", "-l as"),
        ("freecell", "-l as -sam -p -t"),
        ("eight-off", "-g eight_off"),
        ("seahaven", "-g seahaven"),
    ],
)
def test_freecell_solvers_lines_win_and_are_written_the_same(game_id, options):
    game = DECLARED[game_id]
    for deal in (1, 2, 3):
        start = game.deal(deal)
        command = ["fc-solve", "-m", "-snx", *options.split()]
        text = format_layout(game, start)
        output = subprocess.run(command, input=text, text=True, capture_output=True).stdout
        moves = read_line(game, start, output)[0]
        assert game.is_won(game.replay(start, moves)[-1])
        if "-sam" not in options:
            assert standard_words(game, start, moves) == output.split()[1 : len(moves) + 1]


def test_a_failed_search_is_not_an_empty_line():
    with pytest.raises(PatienceError, match="found no solution"):
        read_line(FREECELL, FREECELL.deal(11982), "I could not solve this game.\n")


def test_fuzzed_moves_are_played_or_refused_in_one_line():
    random, start = Random(4), FREECELL.deal(1)
    pieces = [*"0123456789abdehkv  ,\n\0-é", " 1a ", " 2b ", "vf", "t1-c1", "-=-", "Move: ", "draw"]
    played = 0
    for _ in range(5000):
        text = "".join(random.choices(pieces, k=random.randint(1, 4)))
        try:
            played += len(FREECELL.replay(start, read_line(FREECELL, start, text)[0])) > 1
        except PatienceError as error:
            assert len(str(error).splitlines()) == 1
    assert played > 50
