"""Layout text and foreign positions, for the games that clear the table and for Yukon."""

import pickle
from itertools import permutations

import pytest

from engine.positions import DECLARED, sample_positions
from patience import LayoutError, PatienceError, format_layout, parse_layout, solve
from patience.rules.cards import UNKNOWN

GOLF, TRIPEAKS, PYRAMID = (DECLARED[name] for name in ("golf", "tripeaks", "pyramid"))


def test_a_pyramid_is_a_line_a_row_and_the_cards_left_out_have_gone():
    position = PYRAMID.replay(PYRAMID.deal(1), "p22-p28 draw")[-1]
    lines = format_layout(PYRAMID, position).splitlines()
    assert lines[1:4] == ["Waste: 4H", "JD", "2D 9H"]
    assert lines[-1] == "- AH 3C 4C 5C TS -"
    assert parse_layout(PYRAMID, "\n".join([*lines, "Pass: 2"])) == position._replace(pass_number=2)


def test_tripeaks_marks_its_face_down_cards():
    lines = str(TRIPEAKS.deal(1)).splitlines()
    assert lines[1:3] == ["Waste: 4H", "<JD> <2D> <9H>"]
    assert [len(line.split()) for line in lines[2:]] == [3, 6, 9, 10]


@pytest.mark.parametrize("game", [GOLF, TRIPEAKS, PYRAMID, DECLARED["yukon"]], ids=str)
def test_a_position_prints_as_text_that_reads_back_and_still_prints_so(game):
    for position in sample_positions(game, 40):
        again = parse_layout(game, str(position))
        assert (again, str(again)) == (position, str(position))
    assert str(pickle.loads(pickle.dumps(position))) == str(position)


@pytest.mark.parametrize(
    ("game", "old", "new", "cause"),
    [
        (PYRAMID, "2D 9H", "2D", "Line 3: this row has 2 places, not 1"),
        (PYRAMID, "2D 9H\n", "", "Pyramid has 7 rows, but the layout has 6"),
        (PYRAMID, "2D 9H", "2X 9Y", "Line 3: .*2X.* is not a card"),
        (PYRAMID, "2D 9H", "2D -", "Line 4: 5D still covers a card that is written as gone"),
        (PYRAMID, "2D 9H", "2D JD", "jack of diamonds .* twice"),
        (PYRAMID, "2D 9H", "<2D> 9H", "no face-down cards"),
        (PYRAMID, "2D 9H", "?? 9H", "a face-up card can be seen"),
        (PYRAMID, " 6H", "", "cannot all have gone in pairs: one of 6H is missing"),
        (PYRAMID, "Talon: 4H", "Talon: ??", "has been seen"),
        (PYRAMID, "Talon:", "Pass: 4\nTalon:", "no pass 4"),
        (PYRAMID, "Talon:", "Foundations: H-2\nTalon:", "Pyramid has no foundations"),
        (TRIPEAKS, " AS ", " <AS> ", "nothing covers AS"),
        (TRIPEAKS, " 6H", "", "6 of hearts .* is missing"),
        (GOLF, "Talon:", "Pass: 2\nTalon:", "no second pass"),
        (GOLF, "Talon:", "Foundations: H-2\nTalon:", "Golf has no foundations"),
    ],
)
def test_a_fault_is_named(game, old, new, cause):
    text = str(game.deal(1))
    assert old in text
    with pytest.raises(LayoutError, match=cause):
        parse_layout(game, text.replace(old, new))


@pytest.mark.parametrize("game", [GOLF, TRIPEAKS, PYRAMID, DECLARED["yukon"]], ids=str)
def test_unseen_cards_may_be_left_unknown(game):
    deal = game.deal(1)
    unseen = [*deal.stock[1:]]
    for column, down in zip(deal.columns, deal.hidden, strict=True):
        unseen += column[:down]
    text = str(deal)
    for card in unseen:
        text = text.replace(str(card), "??")
    position = parse_layout(game, text)
    assert list(position.cards_in_play()).count(UNKNOWN) == len(unseen)
    assert (str(position), game.legal_moves(position)) == (text, game.legal_moves(deal))
    with pytest.raises(PatienceError, match="advise"):
        solve(game, position)


def test_a_deal_is_refused_by_every_game_that_could_not_have_it():
    shared = {frozenset(("freecell", "bakers-game")), frozenset(("castle", "citadel"))}
    shared |= {frozenset((name, "streets-and-alleys")) for name in ("castle", "citadel")}
    for one, other in permutations(DECLARED.values(), 2):
        may_come_about = one.family == other.family or frozenset((one.id, other.id)) in shared
        if not may_come_about and (one.id, other.id) != ("yukon", "scorpion"):
            with pytest.raises(PatienceError, match=other.name):
                other.legal_moves(one.deal(1))
