"""Boards as people type and paste them: read rightly, with any guess told, or refused."""

import json
import re
import shutil
import subprocess

import pytest

from engine.mixes import mix
from patience import GAMES, LayoutError, format_layout, parse_layout, solve
from patience.cli.standard_notation import read_line, standard_words
from patience.play.origin import Origin
from patience.rules.cards import UNKNOWN
from patience.rules.layout.text import read_layout
from patience.rules.safety import safe_moves

HARD, EASY, PEAKS = (GAMES[name] for name in ("klondike-hard", "klondike-easy", "tripeaks"))
HIDING = [game for game in GAMES.values() if game.hides_cards]
WITH_STOCK = [game for game in GAMES.values() if game.has_stock]
DEALS = range(1, 6)


def unmarked(text):
    return re.sub("[<>]", "", text)


def line_of(cards):
    return " ".join(map(str, cards))


def table_lines(game, position):
    text = format_layout(game, position)
    return [line for line in text.splitlines() if not re.match(r"Talon|Waste", line)]


def test_a_new_deal_with_no_marks_has_that_deals_face_down_cards():
    mixes = [game for game, _ in map(mix, range(40)) if game.hides_cards]
    for game in HIDING + mixes:
        for deal in map(game.deal, DEALS):
            position, guess = read_layout(game, unmarked(format_layout(game, deal)))
            assert position == deal
            assert game.places or "face down" in guess.english
            assert read_layout(game, format_layout(game, deal)).guess is None


@pytest.mark.parametrize("game", [game for game in HIDING if not game.places], ids=repr)
def test_so_has_one_in_rows_or_in_upper_case_json(game):
    deal = game.deal(3)
    depth = max(map(len, deal.columns))
    rows = [line_of(cards[row] for cards in deal.columns if cards[row:]) for row in range(depth)]
    rows[:0] = ["Rows:"] * (len(rows) == len(deal.columns) == len(deal.columns[0]))
    assert parse_layout(game, "\n".join([f"Stock: {line_of(deal.stock)}", *rows])) == deal
    piles = [list(map(str, cards)) for cards in deal.columns]
    text = json.dumps({"tableau piles": piles, "stock": list(map(str, deal.stock[::-1]))})
    position, guess = read_layout(game, text)
    assert position == deal
    assert "face down" in guess.english


def test_a_deals_shape_that_really_is_face_up_reads_back_and_stays_so_in_an_old_save():
    game = GAMES["spider-2"]
    deal = game.deal(1)
    shown = deal._replace(hidden=(0,) * 10)
    assert parse_layout(game, format_layout(game, shown)) == shown
    assert Origin(game, layout=unmarked(format_layout(game, deal))).start() == shown


def test_a_game_under_way_with_no_marks_is_said_to_be_read_as_face_up():
    game = GAMES["spider-1"]
    text = unmarked(format_layout(game, game.apply(game.deal(1), "draw")))
    assert "read as face up" in read_layout(game, text).guess.english


@pytest.mark.parametrize("sign", ["??", "##", "XX", "xx"])
@pytest.mark.parametrize("game", HIDING, ids=repr)
def test_an_unseen_card_needs_no_brackets(game, sign):
    text = format_layout(game, game.deal(2))
    expected = parse_layout(game, re.sub("<..>", "<??>", text))
    assert UNKNOWN in expected.cards_in_play()
    assert parse_layout(game, re.sub("<..>", sign, text)) == expected


def test_json_may_have_hashes_for_unseen_cards():
    deal = EASY.deal(2)
    piles = [["##"] * (len(cards) - 1) + [str(cards[-1])] for cards in deal.columns]
    position = parse_layout(EASY, json.dumps({"tableau piles": piles, "stock": ["##"] * 24}))
    assert (position.hidden, set(position.stock)) == (deal.hidden, {UNKNOWN})


THIRD = (
    "3rd pass|Pass #3|Last pass|Round 3|third pass|Pass 3 of 3|Pass: 3/3|PASS: last|(final pass)"
)
THIRD += "|On the 3rd time through|3. Durchgang|Проход 3|3巡目|pass no. 3|Pass three|Round #3"


@pytest.mark.parametrize("line", THIRD.split("|"))
def test_the_pass_is_read_however_it_is_put(line):
    for game in (HARD, GAMES["pyramid"]):
        text = format_layout(game, game.deal(1))
        for placed in (f"{line}\n{text}", f"{text}{line}\n"):
            assert parse_layout(game, placed) == game.deal(1)._replace(pass_number=3)


UNCLEAR = "1 pass left|no passes left|Redeals: 2|recycled twice|Deal 5, on my last pass"
UNCLEAR += "|two passes used|Cup, round 3|3 passes done|been through the deck twice|2 hidden cards"


@pytest.mark.parametrize("line", UNCLEAR.split("|"))
def test_a_line_that_could_change_the_position_is_never_skipped(line):
    with pytest.raises(LayoutError, match=r"^Line 1: write"):
        parse_layout(HARD, f"{line}\n{format_layout(HARD, HARD.deal(1))}")


@pytest.mark.parametrize(
    ("game", "line"),
    [(HARD, "Klondike, draw 3, three passes"), (EASY, "Round 3"), (GAMES["freecell"], "Round 3")],
)
def test_a_title_that_changes_nothing_is_still_skipped(game, line):
    assert parse_layout(game, f"{line}\n{format_layout(game, game.deal(1))}") == game.deal(1)


@pytest.mark.parametrize("game", WITH_STOCK, ids=repr)
def test_a_stock_with_no_label_is_read_first_card_first_and_that_is_said(game):
    for deal in map(game.deal, DEALS):
        table, cards = table_lines(game, deal), deal.waste + deal.stock
        wrapped = [line_of(cards[start : start + 12]) for start in range(0, len(cards), 12)]
        stocks = [[line_of(cards)], wrapped]
        stocks += [[line_of(deal.stock), line_of(deal.waste)]] * bool(deal.waste)
        for stock in stocks:
            for lines in ([*stock, *table], [*table, *stock], [*table, "", *stock]):
                for text in ("\n".join(lines), unmarked("\n".join(lines))):
                    position, guess = read_layout(game, text)
                    assert position == deal, text
                    assert "first drawn first" in guess.english


@pytest.mark.parametrize("game", [GAMES["pyramid"], PEAKS], ids=repr)
def test_overlapping_rows_may_be_on_one_line_or_listed_from_the_foot(game):
    deal = game.deal(4)
    table, rest = table_lines(game, deal), line_of(deal.waste + deal.stock)
    for lines in ([" ".join([*table, rest])], [" ".join(table), rest], [*table[::-1], rest]):
        assert parse_layout(game, unmarked("\n".join(lines))) == deal


def test_columns_on_one_line_must_say_which_way_they_go():
    deal = EASY.deal(4)
    line = line_of(sum(deal.columns, ()) + deal.stock)
    with pytest.raises(LayoutError, match="put Rows: or Columns:"):
        parse_layout(EASY, line)
    assert parse_layout(EASY, f"Columns:\n{line}") == deal


def test_a_typo_beside_an_unlabelled_stock_is_named():
    game, deal = GAMES["pyramid"], GAMES["pyramid"].deal(1)
    text = "\n".join([*table_lines(game, deal), line_of((deal.stock[1], *deal.stock[1:]))])
    with pytest.raises(LayoutError, match="is there twice"):
        parse_layout(game, text)


def test_klondike_solvers_digits():
    deal = HARD.deal(9)
    rows = [cards[row] for row in range(7) for cards in deal.columns[row:]]
    digits = "".join(f"{card.rank:02}{card.suit + 1}" for card in (*rows, *deal.stock))
    for text in (digits, f'Deck: "{digits}"\n', " ".join(re.findall("...", digits))):
        assert parse_layout(HARD, text) == deal
    with pytest.raises(LayoutError, match="156 of them, not 153"):
        parse_layout(HARD, digits[3:])
    with pytest.raises(LayoutError, match="145 is not a card"):
        parse_layout(HARD, "145" + digits[3:])


@pytest.mark.parametrize("prefix", ["> ", ">> ", "> > ", "- ", "* ", "+ ", "• ", "  - ", "> - "])
def test_a_quoted_or_bulleted_layout_reads_as_a_plain_one(prefix):
    for game in GAMES.values():
        start = game.deal(2)
        line = solve(game, start, 300).moves[:25]
        for position in (start, game.replay(start, line)[-1]):
            lines = format_layout(game, position).splitlines()
            text = "My game:\n" + "".join(f"{prefix}{line}\n" for line in lines)
            assert parse_layout(game, text) == position, text


def test_cards_run_together_and_bold_labels():
    text = format_layout(GAMES["golf"], deal := GAMES["golf"].deal(1))
    assert parse_layout(GAMES["golf"], re.sub(r"(?<=\w) ", "", text)) == deal
    assert parse_layout(GAMES["golf"], text.replace("Talon:", "**Talon:**")) == deal


@pytest.mark.parametrize("deal", range(1, 9))
def test_a_published_solution_leaves_out_safe_moves_and_the_sizes_of_runs(deal):
    game = GAMES["freecell"]
    start = position = game.deal(deal)
    words = []
    while not game.is_won(position):
        for move in solve(game, position).moves:
            words += standard_words(game, position, [move])
            position = game.apply(position, move)
            if safe := safe_moves(game, position):
                position = game.replay(position, safe)[-1]
                break
    moves, guess = read_line(game, start, re.sub("v.", "", " ".join(words)))
    assert game.is_won(game.replay(start, moves)[-1])
    assert "leaving out the safe cards" in guess


def test_the_start_of_a_published_solution():
    game = GAMES["freecell"]
    moves, _ = read_line(game, game.deal(3), "28 5a 5b 56 27")
    assert game.replay(game.deal(3), moves)[-1].cards_home > 0


@pytest.mark.skipif(not shutil.which("fc-solve"), reason="needs Freecell Solver")
@pytest.mark.parametrize(
    ("game_id", "options"), [("freecell", "-sn"), ("castle", "-snx -g beleaguered_castle")]
)
def test_freecell_solvers_short_forms_replay(game_id, options):
    game = GAMES[game_id]
    for start in map(game.deal, (2, 4)):
        command, text = ["fc-solve", "-m", *options.split()], format_layout(game, start)
        printed = subprocess.run(command, input=text, capture_output=True, text=True).stdout
        assert game.is_won(game.replay(start, read_line(game, start, printed)[0])[-1])
