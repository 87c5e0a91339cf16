import doctest
import subprocess
import sys
from pathlib import Path

import pytest

import patience
from engine.positions import every_game, sample_positions

PAGE = Path(__file__).parents[2] / "docs" / "python-api.md"


def test_the_documented_example_runs():
    results = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert results.attempted > 10
    assert results.failed == 0


@pytest.mark.parametrize("name", patience.__all__)
def test_every_public_name_exists_and_is_documented(name):
    assert getattr(patience, name)
    assert name in dir(patience)
    assert f"`{name}" in PAGE.read_text(encoding="utf-8")


def test_other_names_are_not_offered():
    assert not hasattr(patience, "DECK")


def test_importing_the_package_loads_nothing_else():
    script = "import sys, patience; print([m for m in sys.modules if m.startswith('patience')])"
    source = Path(patience.__file__).parents[1]
    output = subprocess.check_output([sys.executable, "-c", script], cwd=source, text=True)
    assert output == "['patience']\n"


@every_game
def test_values_print_as_their_notation(game):
    assert game.id in repr(game)
    assert str(game.deal(3)) == patience.format_layout(game, game.deal(3))
    for position in sample_positions(game, 24):
        assert patience.parse_layout(game, str(position)) == position


def test_text_is_taken_wherever_a_move_is():
    game = patience.get_game("castle")
    start, moves = game.deal(2), patience.parse_moves("t7-t8 t5-t3")
    line = game.replay(start, moves)
    assert game.replay(start, patience.format_moves(moves)) == line
    assert game.replay(start, ["t7-t8", moves[1]]) == line
    assert (game.apply(start, "T7-T8"), game.why_refused(start, "t7-t8")) == (line[1], None)
    with pytest.raises(patience.NotationError, match="'t7t8' is not a move"):
        game.apply(start, "t7t8")


def test_cards_are_read_as_people_write_them():
    assert {patience.parse_card(text) for text in ("TD", " td", "10♦", "D10")} == {(10, 1)}
    with pytest.raises(patience.NotationError, match="'1D' is not a card"):
        patience.parse_card("1D")


@pytest.mark.parametrize(
    ("dealt_by", "handed_to"),
    [
        ("castle", "freecell"),
        ("freecell", "castle"),
        ("freecell", "eight-off"),
        ("klondike-easy", "spider-4"),
        ("spider-4", "spider-1"),
        ("spider-1", "spider-2"),
    ],
)
def test_a_position_of_another_game_is_refused(dealt_by, handed_to):
    game, position = patience.get_game(handed_to), patience.get_game(dealt_by).deal(1)
    for use in (
        lambda: patience.solve(game, position),
        lambda: patience.format_layout(game, position),
        lambda: game.legal_moves(position),
        lambda: game.why_refused(position, "t1-t2"),
        lambda: game.apply(position, "t1-t2"),
        lambda: game.replay(position, []),
    ):
        with pytest.raises(patience.PatienceError, match=f"That position .* {game.name}"):
            use()
