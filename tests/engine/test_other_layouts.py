"""Layouts as other programs write them, as the screen shows them, and with slips and unknowns."""

import json
import re
from itertools import zip_longest
from random import Random

import pytest

from engine.positions import scattered
from patience import GAMES, IllegalMoveError, LayoutError, format_layout, parse_layout
from patience.rules.cards import UNKNOWN

FREECELL, KLONDIKE = GAMES["freecell"], GAMES["klondike-easy"]
IDS = ("castle", "freecell", "eight-off", "klondike-easy", "spider-4")
some_games = pytest.mark.parametrize("game", [GAMES[name] for name in IDS], ids=IDS)


def head_and_columns(game, position):
    lines = format_layout(game, position).splitlines()
    columns = [line.strip(":").split() for line in lines[-game.column_count :]]
    return lines[: -game.column_count], columns


def in_rows(game, position, gap, between=" ", heading=()):
    head, columns = head_and_columns(game, position)
    rows = zip_longest(*columns, fillvalue="")
    lines = [between.join((word or gap).ljust(len(gap)) for word in row) for row in rows]
    return "\n".join([*head, *heading, *lines]) + "\n"


def as_json(game, position):
    def word(card, is_down=False):
        text = str(card).replace("T", "10")
        return text[:-1] + text[-1].lower() if is_down else text

    columns = zip(position.columns, position.hidden, strict=True)
    record = {
        "tableau piles": [[word(c, n < down) for n, c in enumerate(p)] for p, down in columns],
        "stock": [word(card) for card in position.stock[::-1]],
        "waste": [word(card) for card in position.waste],
        "cells": [word(card) if card else "" for card in position.cells],
        "foundation": [list(map(word, position.cards_at(pile))) for pile in game.foundations],
    }
    return json.dumps(record)


def refusal(game, text):
    with pytest.raises(LayoutError) as refused:
        parse_layout(game, text)
    return str(refused.value)


@some_games
def test_blank_lines_are_empty_columns(game):
    for seed in range(25):
        position = scattered(game, seed)
        text = format_layout(game, position).replace("\n:", "\n")
        assert parse_layout(game, text) == position or not any(position.columns)


def test_blank_lines_that_could_be_either_column_are_not_guessed():
    first, second, *rest = format_layout(FREECELL, FREECELL.deal(2)).splitlines()
    text = "\n".join([f"{first} {second}", *rest]) + "\n"
    assert parse_layout(FREECELL, text + "\n\n").columns[-1] == ()
    assert "do not show which" in refusal(FREECELL, f"\n{text}\n")


@some_games
def test_a_deal_in_rows_needs_no_heading(game):
    for gap, between in (("", " "), ("-", " "), ("    ", " "), ("", ","), ("", "\t")):
        text = in_rows(game, game.deal(617), gap, between)
        for spaced in (text, text + "\n", text.replace("\n", "\n\n")):
            assert parse_layout(game, spaced) == game.deal(617)


@some_games
def test_rows_in_mid_game(game):
    for seed in range(25):
        position = scattered(game, seed)
        assert parse_layout(game, in_rows(game, position, "-", heading=["Rows:"])) == position


def test_lines_that_may_be_rows_or_columns_say_so():
    text = in_rows(FREECELL, FREECELL.deal(617), "").replace(" QH\n", "\n") + "Freecells: QH\n"
    assert "may be rows or columns" in refusal(FREECELL, text.replace("\nJD", "\n\nJD"))
    assert len(parse_layout(FREECELL, "Rows:\n" + text).columns[7]) == 5
    assert refusal(
        FREECELL, in_rows(FREECELL, FREECELL.deal(617), "").replace("QC ", "")
    ).startswith("Line 3")


@some_games
def test_solvitaires_json(game):
    for seed in range(10):
        position = scattered(game, seed)._replace(pass_number=1)
        assert parse_layout(game, as_json(game, position)) == position


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ('{"tableau piles": ' + "[" * 60_000, "nested too deeply"),
        ('{"tableau piles": [["KS"]', "not complete JSON"),
        ('{"piles": []}', 'no "tableau piles"'),
        ('{"tableau piles": [], "sequences": ["KS"]}', "no use for 'sequences'"),
        ('{"tableau piles": [[], [7], [], [], [], [], []]}', "Column 2: '7' is not a card"),
    ],
    ids=range(5),
)
def test_bad_json(text, reason):
    assert reason in refusal(KLONDIKE, text)


@some_games
def test_fuzzed_rows_and_json_give_a_position_or_one_line(game):
    random, position = Random(game.id), scattered(game, 1)
    texts = [as_json(game, position), in_rows(game, game.deal(1), "    ")]
    texts.append(in_rows(game, position, "-", heading=["Rows:"]))
    pieces = [*'[]{}",:<>-\n\t 0ßh', "", "null", "??", "\nRows:\n", "\n\n", "1e999", "{}"]
    for _ in range(300):
        text = random.choice(texts)
        for _ in range(random.randint(1, 2)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(pieces) + text[at + random.choice((0, 1, 4)) :]
        try:
            read = parse_layout(game, text)
        except LayoutError as error:
            assert len(str(error).splitlines()) == 1
        else:
            assert parse_layout(game, format_layout(game, read)) == read


@some_games
@pytest.mark.parametrize("is_numbered", [False, True])
def test_a_mistyped_word_is_blamed_on_its_own_line(game, is_numbered):
    head, columns = head_and_columns(game, game.deal(2))
    lines = [
        (f"{n}: " if is_numbered else "") + " ".join(column) for n, column in enumerate(columns, 1)
    ]
    text = "\n".join(["No. 7", *head, *lines, "bye"])
    for word in re.finditer(r"\b([A2-9TJQK][CDHS]|[CDHS]-A|Talon|Freecells)\b", text):
        line = text.count("\n", 0, word.start()) + 1
        for slip in ("OH", "Joker"):
            slipped = text[: word.start()] + slip + text[word.end() :]
            assert refusal(game, slipped).startswith(f"Line {line}:")


@pytest.mark.parametrize("game", [KLONDIKE, GAMES["spider-4"]], ids=IDS[3:])
def test_a_talon_may_be_wrapped(game):
    text = format_layout(game, game.deal(2))
    for space in re.finditer(" ", text.partition("\n")[0]):
        assert parse_layout(game, f"{text[: space.start()]}\n{text[space.end() :]}") == game.deal(2)


def test_unknown_cards_may_be_shown_but_not_played():
    columns = format_layout(KLONDIKE, KLONDIKE.deal(2)).partition("\n")[2]
    text = "Talon:" + " ??" * 24 + "\n" + re.sub("<..>", "<??>", columns)
    position = parse_layout(KLONDIKE, text)
    assert list(position.cards_in_play()).count(UNKNOWN) == 45
    assert format_layout(KLONDIKE, position) == text
    drawn = KLONDIKE.apply(position, "draw")
    for move in ("w-f", "w-t1"):
        with pytest.raises(IllegalMoveError, match="top card of the waste is not known"):
            KLONDIKE.apply(drawn, move)
    assert all(move.source != "w" for move in KLONDIKE.legal_moves(drawn))
