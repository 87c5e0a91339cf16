"""Game files: the reference games, what is refused, and the Python face of the same values."""

import json
from dataclasses import FrozenInstanceError
from pathlib import Path

import pytest

from engine.mixes import REFERENCE, REFERENCE_GAMES, as_toml
from engine.positions import cards
from patience import (
    GAMES,
    LayoutError,
    PatienceError,
    Position,
    Verdict,
    format_layout,
    games,
    parse_game,
    parse_layout,
    solve,
    variants,
)
from patience.games import game_in
from patience.rules.cards import DECK, whole_suits
from patience.rules.rule_table import DEFAULTS
from patience.variants import DealtStock, Foundations, Game, TurnedStock

CANFIELD, THIEVES = REFERENCE_GAMES["canfield"], REFERENCE_GAMES["forty-thieves"]
SMALL = {"name": "Small", "columns.cards": [4, 4, 4], "stock.draw": 1}


@pytest.mark.parametrize("name", REFERENCE_GAMES)
def test_reference_layouts_are_read_and_have_the_shape_of_our_deals(name):
    game = REFERENCE_GAMES[name]

    def shape(position):
        piles = (*position.columns, position.stock, position.waste, position.reserve)
        return list(map(len, piles)), position.hidden, position.cards_home, len(position.spread)

    for line in (REFERENCE / f"{name}.jsonl").read_text().splitlines():
        position = parse_layout(game, json.loads(line)["layout"])
        assert shape(position) == shape(game.deal(1))
        assert parse_layout(game, format_layout(game, position)) == position


def test_every_shipped_game_is_a_file_that_anyone_can_read():
    files = {path.stem: path for path in Path(games.__file__).parent.glob("*.toml")}
    assert set(files) == {game.family for game in GAMES.values()}
    for family, path in files.items():
        first = next(game for game in GAMES.values() if game.family == family)
        assert parse_game(path.read_text("utf-8")).rules == first.rules
    assert all(game_in(game.text) is game for game in GAMES.values())


def test_a_game_that_borrows_an_id_keeps_its_own_rules():
    other = GAMES["klondike-easy"].varied(stock=TurnedStock(2))
    assert game_in(other.text).draw_size == 2


@pytest.mark.parametrize(
    ("changes", "named"),
    [
        ({"name": ""}, "name"),
        ({"name": 7}, "name"),
        ({"name": "a\x1b[0m"}, "name"),
        ({"colums.cards": [1]}, "colums.cards"),
        ({"columns.biuld": "none"}, "columns.biuld"),
        ({"decks": 3}, "decks"),
        ({"decks": True}, "decks"),
        ({"columns.cards": [1] * 19}, "columns.cards"),
        ({"columns.cards": []}, "columns.cards"),
        ({"columns.cards": [30, 30]}, "columns.cards"),
        ({"columns.cards": [26, 26]}, "stock"),
        ({"columns.cards": [4, -1]}, "columns.cards"),
        ({"columns.face_down": [1, 1]}, "columns.face_down"),
        ({"columns.face_down": [1, 1, 4]}, "columns.face_down"),
        ({"columns.spaces": "reserve"}, "columns.spaces"),
        (
            {"columns.spaces": "reserve", "reserve.cards": 3, "reserve.spread": True},
            "reserve.spread",
        ),
        ({"columns.spaces": "kings", "foundations.start": "dealt"}, "foundations.start"),
        ({"cells.count": 9}, "cells.count"),
        ({"cells.dealt": [1]}, "cells.dealt"),
        ({"stock.draw": 4}, "stock.draw"),
        ({"stock.passes": 0}, "stock.passes"),
        ({"stock.passes": "all"}, "stock.passes"),
        ({"stock.onto": "columns", "stock.draw": 3}, "stock.draw"),
        ({"stock.onto": "columns", "foundations.build": "next-rank"}, "stock.onto"),
        ({"foundations.wraps": True}, "foundations.wraps"),
        ({"foundations.build": "whole-suits", "foundations.start": "aces"}, "foundations.start"),
        ({"foundations.build": "whole-suits", "foundations.takes_back": True}, "takes_back"),
        ({"foundations.build": "pairs"}, "foundations.build"),
        ({"foundations.start": "1X"}, "foundations.start"),
        ({"suits": 1}, "suits"),
        ({"reserve": 13}, "reserve"),
        ({"table.grids": ["t1 t2 t3"]}, "table.grids"),
        ({"levels.hard.stock.draw": 9}, "stock.draw"),
    ],
    ids=str,
)
def test_a_bad_file_is_refused_in_one_line_that_names_the_key(changes, named):
    with pytest.raises(PatienceError, match=named) as refused:
        parse_game(as_toml(SMALL | changes))
    assert "\n" not in str(refused.value)


def test_any_value_under_any_key_gives_a_game_or_a_refusal():
    values = [-1, 0, 1, 10**30, 1.5, "", "x", True, [], [1], [[1]], ["x"], [[0], [1]], [True]]
    site = "site.id site.parent site.group site.rating site.scorings site.screen_limit table.grids"
    for key in (*DEFAULTS, *site.split()):
        for text in (*(as_toml(SMALL | {key: value}) for value in values), f"{key} = 2027-01-01"):
            try:
                game = parse_game(text)
            except PatienceError:
                continue
            assert parse_layout(game, format_layout(game, game.deal(1))) == game.deal(1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("name = Canfield", "not TOML.*line 1"),
        ("a = " + "[" * 30_000, "nested too deeply"),
        ("#" * 65_537, "64 KB"),
        ('name = "x"\ncolumns.cards = [4, 4]', "only 8 of the 52 cards are dealt"),
        ('name = "x"', "columns.cards"),
    ],
    ids=range(5),
)
def test_text_that_is_no_game_is_refused(text, cause):
    with pytest.raises(PatienceError, match=cause):
        parse_game(text)


def test_a_name_stays_text_and_an_empty_table_gives_its_defaults():
    game = parse_game('\ufeffname = "{0} <b>"\r\n[columns]\r\ncards = [1, 2]\r\n[stock]\r\n')
    assert game.stock == TurnedStock()
    assert game.why_refused(game.deal(1), "t3-t1") == "{0} <b> does not have column 3."


def canfield(columns, reserve="", home=(0, 0, 0, 1)):
    piles = tuple(map(cards, columns.split("|")))
    return Position(piles, (0,) * 4, home, reserve=cards(reserve), base=8)


def test_ranks_run_round_the_corner_from_the_base():
    position = canfield("KH | AC | 7D | 8C")
    assert sorted(map(str, CANFIELD.legal_moves(position))) == ["t1-t2", "t4-f"]
    assert CANFIELD.why_refused(position, "t3-t4") == "Nothing goes on the 8 of clubs in a column."
    assert CANFIELD.why_refused(position, "t2-f") == "The clubs foundation needs an 8 next."
    assert CANFIELD.apply(canfield("AS|||", home=(0, 0, 0, 6)), "t1-f").cards_at("fS")[-1].rank == 1


def test_the_reserve_fills_a_space_as_part_of_the_move_and_takes_no_card():
    position = canfield("KH | AC | 7D | 8C", "2D 3D")
    after = CANFIELD.apply(position, "t1-t2")
    assert (after.columns[0], after.reserve) == (cards("3D"), cards("2D"))
    assert CANFIELD.why_refused(position, "t1-r") == "Cards cannot be put on the reserve."


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("Base: 8\n", "", "Base: 8"),
        ("Base: 8", "Base: X", "not a rank"),
        ("<AS> AC", "<AS> <AC>", "cannot lie face down"),
        ("<AS> AC", "<AS> ??", "has been seen"),
        (": KH\n: JD", ": JD\n:", "missing"),
        ("Foundations: S-8\n", "", "dealt to the foundations"),
    ],
)
def test_a_layout_that_does_not_fit_a_base_or_a_reserve_is_refused(old, new, cause):
    text = json.loads((REFERENCE / "canfield.jsonl").read_text().splitlines()[0])["layout"]
    with pytest.raises(LayoutError, match=cause):
        parse_layout(CANFIELD, text.replace(old, new))


def test_two_decks_have_two_foundations_a_suit():
    position = THIEVES.laid_open(list(cards("AS AS 2S")))
    after = THIEVES.replay(position, "t1-f t2-f t3-f")[-1]
    assert str(after).startswith("Foundations: S-2 S-A\n")
    with pytest.raises(LayoutError, match="only two foundations"):
        parse_layout(THIEVES, "Foundations: S-A S-A S-2\n" + ":\n" * 10)


def test_two_sorted_decks_are_won():
    game = Game(column_count=8, deck=DECK * 2, spaces=variants.NO_CARD)
    columns = tuple(whole_suits(suit % 4)[::-1] for suit in range(8))
    assert solve(game, Position(columns, (0,) * 8)).verdict is Verdict.WINNABLE
    assert sorted(game.deal(1).cards_in_play()) == sorted(DECK * 2)


def test_a_stock_dealt_short_reads_back_and_needs_no_full_columns():
    class Easthaven(Game):
        id = "easthaven"
        column_count = 7
        hides_cards = True
        stock = DealtStock()

        def dealt(self, cards):
            return self.laid_open(cards[:21])._replace(hidden=(2,) * 7, stock=tuple(cards[21:]))

    game = Easthaven()
    for position in game.replay(game.deal(1), ["draw"] * 5):
        assert parse_layout(game, format_layout(game, position)) == position
    assert list(map(len, position.columns)) == [8, 8, 8, 7, 7, 7, 7]
    assert game.why_refused(game.laid_open([])._replace(stock=cards("AS")), "draw") is None


def test_values_are_frozen_and_compare_by_what_they_say():
    assert TurnedStock(3) == TurnedStock(3) != TurnedStock(3, passes=3)
    assert variants.WholeSuits() == variants.WholeSuits() != variants.Pairs()
    assert variants.Spaces([13]) == variants.KINGS_ONLY
    assert variants.Places([1], range(0, 3, 2)) == variants.Places((1,), (0, 2))
    assert len(Game(column_count=13).deal(1).columns) == 13
    with pytest.raises(FrozenInstanceError):
        TurnedStock().draw_size = 2


@pytest.mark.parametrize(
    ("rules", "named"),
    [
        ({"column_count": 19}, "column_count"),
        ({"cell_count": 9}, "cell_count"),
        ({"deck": DECK * 3}, "deck"),
        ({"deck": whole_suits(0) * 4}, "deck: this does not go with the choice for home"),
        ({"building": lambda card, under: True}, "building"),
        ({"home": type("Own", (Foundations,), {})()}, "home"),
        ({"home": variants.NextRank()}, "winning"),
        ({"stock": TurnedStock(0)}, "stock"),
        ({"spaces": variants.FROM_RESERVE}, "spaces: .* reserve"),
    ],
    ids=range(9),
)
def test_values_that_cannot_be_played_are_refused_by_their_python_names(rules, named):
    with pytest.raises(PatienceError, match=f"^{named}"):
        Game(**{"column_count": 7} | rules)
