import re
import shutil
import subprocess
from random import Random

import pytest

from engine.positions import cards, every_game, sample_positions, scattered
from patience import GAMES, LayoutError, format_layout, parse_layout, parse_moves

CASTLE, KLONDIKE, FREECELL = GAMES["castle"], GAMES["klondike-hard"], GAMES["freecell"]
SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
CARD = r"\b([A2-9TJQK])([CDHS])\b"
needs_fc_solve = pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs Freecell Solver")

HABITS = {
    "tens": lambda text: re.sub(r"\bT([CDHS]?)\b", r"10\1", text),
    "lower case": str.lower,
    "upper case": str.upper,
    "symbols": lambda text: re.sub(r"[CDHS]\b", lambda suit: SYMBOLS[suit[0]], text),
    "emoji": lambda text: re.sub(CARD, lambda card: f"{card[1]}{SYMBOLS[card[2]]}\ufe0f", text),
    "suit first": lambda text: re.sub(CARD, r"\2\1", text),
    "commas": lambda text: text.replace(" ", ", "),
    "tabs": lambda text: text.replace(" ", "\t"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "long dashes": lambda text: text.replace("-", "\u2013"),
    "spreadsheet": lambda text: re.sub(r"\S+", r'"\g<0>"', text).replace(" ", ";") + ";;;\n",
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "byte-order mark": lambda text: "\ufeff" + text,
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "indented": lambda text: "  " + text.replace("\n", "  \n  "),
    "no last newline": str.rstrip,
    "title": lambda text: "Deal 2, as played on Sunday\n=======\n" + text,
    "short title": lambda text: "No. 7\n" + text,
    "title with a colon": lambda text: "FreeCell: deal 617\n" + text,
    "numbered title": lambda text: "2. Second try\n" + text,
    "footer": lambda text: text + "Sent from my phone\n",
    "comments": lambda text: "# 7H 8S\n" + text.replace("\n", " // KD\n"),
    "code fence": lambda text: f"```text\n{text}```\n",
    "terminal colours": lambda text: re.sub(CARD, "\x1b[1;31m\\g<0>\x1b[0m", text),
    "labels without colons": lambda text: re.sub(r"(?<=\w): ", " ", text),
    "colons": lambda text: re.sub(r"(?m)^(?!.*:)(?=.)", ": ", text),
    "dash for a space": lambda text: re.sub(r"(?m)^:$", "-", text),
    "one pair of brackets": lambda text: text.replace("> <", " "),
}


def opening(game_id):
    return format_layout(GAMES[game_id], GAMES[game_id].deal(2))


def refusal(game_id, text):
    with pytest.raises(LayoutError) as refused:
        parse_layout(GAMES[game_id], text)
    return str(refused.value)


@pytest.mark.parametrize("habit", HABITS)
def test_layouts_are_read_as_people_type_them(habit):
    for game in GAMES.values():
        for position in (game.deal(2), scattered(game, 1), scattered(game, 2)):
            assert parse_layout(game, HABITS[habit](format_layout(game, position))) == position


def test_a_position_in_mid_game_is_written_with_every_part():
    moves = parse_moves("draw " * 8 + "recycle draw w-f")
    lines = format_layout(KLONDIKE, KLONDIKE.replay(KLONDIKE.deal(2), moves)[-1]).splitlines()
    assert lines[0].startswith("Talon: 8H AH 9S")
    assert lines[1:6] == ["Waste: 6S 4H", "Pass: 2", "Foundations: C-A", "7C", "<2C> KS"]


def test_a_won_spider_lists_each_run():
    game, text = GAMES["spider-2"], "Talon:\nFoundations:" + " H-K" * 4 + " S-K" * 4 + "\n"
    position = parse_layout(game, text + ":\n" * 10)
    assert game.is_won(position)
    assert format_layout(game, position) == text + ":\n" * 10


@pytest.mark.parametrize("first_line", ["", "Foundations:\n", "Foundations: AH AC\n"])
def test_castle_may_leave_its_aces_unmentioned(first_line):
    assert parse_layout(CASTLE, first_line + opening("castle").split("\n", 1)[1]) == CASTLE.deal(2)


@pytest.mark.parametrize("label", ["{}:", "{}.", "{})", "t{}:", "Column {}:"])
def test_columns_may_be_numbered(label):
    lines = opening("freecell").splitlines()
    numbered = [f"{label.format(number)} {line}" for number, line in enumerate(lines, 1)]
    assert parse_layout(FREECELL, "\n".join(numbered)) == FREECELL.deal(2)
    assert "column 1, but it is numbered 8" in refusal("freecell", "\n".join(numbered[::-1]))


@pytest.mark.parametrize(
    "head",
    [
        "Foundations: H-0 C-0 D-0 S-A \nFreecells:     10H        \n",
        "Founds: H-0 C-0 D-0 S-1\nFC: - TH\n",
    ],
)
def test_freecell_solvers_labels_and_blank_cells(head):
    columns = opening("freecell").replace(" AS", "").replace(" TH", "")
    position = parse_layout(FREECELL, head + columns)
    assert position.foundations == (0, 0, 0, 1)
    assert position.cells == (None, *cards("TH"), None, None)


@needs_fc_solve
def test_freecell_solver_and_we_read_each_other():
    start = FREECELL.replay(FREECELL.deal(2), parse_moves("t1-f t4-c3"))[-1]
    output = subprocess.check_output(
        ["fc-solve", "-p", "-l", "as"], input=format_layout(FREECELL, start), text=True
    )
    states = re.findall(r"Foundations:.*\nFreecells:.*\n(?::.*\n)+", output)
    positions = [parse_layout(FREECELL, state) for state in states]
    assert positions[0] == start
    assert FREECELL.is_won(positions[-1])


@pytest.mark.parametrize(
    ("game_id", "old", "new", "reason"),
    [
        ("castle", "9D", "9X", "Line 3: '9X' is not a card"),
        ("castle", "QD 4D", "?? 4D", "Line 2: a face-up card can be seen"),
        ("klondike-easy", "<2C>", "??", "Line 3: write an unknown card that lies face down as"),
        ("klondike-easy", " JH", "\nWaste: ??", "Line 2: a card here has been seen"),
        ("klondike-easy", " JH", " ?? ??", "2 unknown cards (??), but leaves 1 unnamed"),
        ("klondike-hard", "7C", "Pas: 2\n7C", "Line 2: write the pass that is under way"),
        ("castle", "9D", "Joker", "Line 3: 'Joker' is not a card"),
        ("castle", "QC JD JC 9D", "1C 1D 0C 0D", "Line 3: '1C' is not a card"),
        ("castle", "4D TD 7S TC", "four ten seven ten", "Line 2: 'four' is not a card"),
        ("castle", "QD ", "No. 7\n", "The queen of diamonds (QD) is missing, perhaps from line 3"),
        ("klondike-easy", "7C", "7X", "Line 2: '7X' is not a card"),
        ("castle", " 9D", "", "The 9 of diamonds (9D) is missing, perhaps from line 3"),
        ("castle", " 9D 2S", "", "2 cards are missing: 2S 9D"),
        ("castle", "9D", "QD", "Line 3: the queen of diamonds (QD) is there twice: it is also on"),
        ("castle", "9D", "QD", "on line 2. The 9 of diamonds (9D) is missing."),
        ("castle", "H-A", "H-2", "Line 7: the 2 of hearts (2H) is there twice: it is also on its"),
        ("castle", "Foundations: H-A C-A D-A S-A\n", "AH ", "the aces start on the foundations"),
        ("castle", "H-A", "H-A H-A", "Line 1: the hearts foundation is given twice."),
        ("castle", "H-A", "H-14", "Line 1: 'H-14' is not a foundation"),
        ("castle", "3D\n", "3D ", "has 8 columns, but the layout has 7: write a colon"),
        ("castle", "QD 4D TD 7S TC 3D\n", "", "the layout has 7. 6 cards are missing: 3D 4D"),
        (
            "castle",
            " JH",
            "\nJH",
            "Line 10: Beleaguered Castle has 8 columns, but the layout has 9",
        ),
        ("castle", "QD", "<QD>", "Line 2: Beleaguered Castle has no face-down cards."),
        ("castle", "QD ", "Talon: QD\n", "Line 2: Beleaguered Castle has no stock."),
        ("castle", "QD ", "Waste: QD\n", "Line 2: Beleaguered Castle has no waste."),
        ("castle", "QD ", "Freecells: QD\n", "Line 2: Beleaguered Castle has no cells."),
        ("castle", "QD", "Pass: 2\nQD", "Line 2: Beleaguered Castle has no second pass."),
        ("freecell", "QD ", "FC: - - - - QD\n", "Line 1: FreeCell has only 4 cells."),
        ("eight-off", "5S", "5X", "Line 1: '5X' is not a card"),
        ("klondike-easy", "<4C> <JS>", "4C <JS>", "Line 4: the face-down JS lies on a face-up"),
        ("klondike-easy", "KS", "<KS>", "Line 3: the top card, KS, cannot lie face down."),
        ("klondike-easy", "<2C>", "2C", "Line 3: KS cannot lie on a face-up 2C in Klondike"),
        ("klondike-easy", "<2C>", "<2C", "Line 3: each < needs its >"),
        ("klondike-easy", "<2C>", "2C>", "Line 3: each < needs its >"),
        ("klondike-easy", "Talon", "Talons", "Line 1: 'Talons:' is not a label"),
        ("klondike-easy", " JH", "\nStock: JH", "Line 2: line 1 has already given the stock."),
        ("klondike-easy", " JH", "\nWaste: <JH>", "Line 2: no card lies face down in the waste."),
        ("klondike-easy", "7C", "Pass: 0\n7C", "Line 2: '0' is not a pass number"),
        ("klondike-hard", "7C", "Passes left: 1\n7C", "Line 2: write the pass that is under way"),
        ("klondike-hard", "7C", "Pass: 4\n7C", "Line 2: Klondike, Hard allows 3 passes"),
        ("spider-1", "KS", "KH", "the king of hearts (KH) is not used in Spider, 1 suit."),
        ("spider-1", "KS", "QS", "the queen of spades (QS) is there more than 8 times"),
        ("spider-1", "Talon", "Founds: S-5\nTalon", "Line 1: only whole runs go home in Spider"),
    ],
)
def test_faults_are_named(game_id, old, new, reason):
    assert old in opening(game_id)
    assert reason in refusal(game_id, opening(game_id).replace(old, new, 1))


@pytest.mark.parametrize(
    ("last_run", "reason"),
    [
        ("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS", "Line 2: a whole run from king to ace belongs"),
        ("Talon: KS\nQS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS", "a multiple of 10 cards, not 1."),
    ],
)
def test_impossible_spider_positions(last_run, reason):
    assert reason in refusal("spider-1", f"Foundations:{' S-K' * 7}\n{last_run}\n" + ":\n" * 9)


@pytest.mark.parametrize("text", ["", " \n", "Just some words."])
def test_text_without_cards(text):
    assert "no columns" in refusal("castle", text)


def test_the_size_limit_counts_bytes():
    text = opening("castle") + "#"
    assert parse_layout(CASTLE, text.ljust(65_536)) == CASTLE.deal(2)
    assert "over 64 KB" in refusal("castle", text.ljust(65_537))
    assert "over 64 KB" in refusal("castle", text + "♠" * 22_000)


@every_game
def test_fuzzed_layouts_give_a_playable_position_or_a_one_line_error(game):
    random = Random(game.id)
    pieces = [*"<>:-#,\n\r\0 \ud800²ßAKTS019♥", "", "", "Talon:", "\nWaste:", "\nPass: ", "\nFC:"]
    pieces += ["\nFoundations: ", " S-K", " 7H", "\n:\n"]
    texts = [format_layout(game, position) for position in sample_positions(game, 20)]
    accepted = 0
    for _ in range(600):
        text = random.choice(texts)
        for _ in range(random.randint(1, 3)):
            at = random.randrange(len(text))
            text = text[:at] + random.choice(pieces) + text[at + random.choice((0, 0, 1, 3)) :]
        try:
            position = parse_layout(game, text)
        except LayoutError as error:
            assert len(str(error).splitlines()) == 1
            assert len(str(error).encode()) < 250
            continue
        accepted += 1
        assert len(list(position.cards_in_play())) + position.cards_home == len(game.deck)
        for move in game.legal_moves(position):
            after = game.apply(position, move)
            assert parse_layout(game, format_layout(game, after)) == after
    assert accepted > 5
