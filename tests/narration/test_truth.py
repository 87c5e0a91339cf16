"""Each sentence is read back and checked against the position, over whole lines of every game."""

import re
from functools import cache
from itertools import pairwise

import pytest

from engine.positions import DECLARED, Table, every_game, sample_positions
from patience.engines.seen import as_seen
from patience.help.goals import goal_of
from patience.narration.announcements import announce_difference, announce_moves
from patience.narration.moves import describe_move, recount_move
from patience.narration.numbers import duration, estimate, percentage
from patience.narration.piles import read_pile, summarise_pile
from patience.play import taps
from patience.rules.cards import DECK
from patience.rules.notation import STOCK, STOCK_MOVES, WASTE, parse_moves
from patience.rules.pile_names import pile_name, pile_title
from record.tabs import listed, proof

CARDS = {card.name: card for card in DECK}
CARD = f"({'|'.join(CARDS)})"


@cache
def lines(game):
    """Whole proved lines, each with its positions."""
    origins = [listed(game, index) for index in range(3)]
    proofs = [proof(game, origin.deal) for origin in origins]
    return [(line, game.replay(o.start(), line)) for o, line in zip(origins, proofs, strict=True)]


def named(text):
    return [CARDS[name] for name in re.findall(rf"\b{CARD}", text)]


def pile_called(game, name):
    names = {str(words(pile)): pile for pile in game.piles for words in (pile_name, pile_title)}
    return names[name]


def free_cards(game, position):
    return [position.cards_at(pile)[-1] for pile in game.free_piles(position)]


def face_up(game, position):
    piles = (position.cards_at(p)[game.hidden_at(position, p) :] for p in game.piles)
    return {card for cards in piles for card in cards}


@every_game
def test_an_instruction_names_the_cards_and_piles_of_its_move(game):
    for line, positions in lines(game):
        for move, position in zip(line, positions, strict=False):
            told = [str(words(game, position, move)) for words in (describe_move, recount_move)]
            assert told[1].startswith("You ") and named(told[0]) == named(told[1])
            if parts := re.fullmatch(
                rf"Move the {CARD}(?: and the (\d+ )?cards? on it)? from (.*) to (.*)\.", told[0]
            ):
                size = 1 + int(parts[2] or 1) if " on it" in told[0] else 1
                assert position.cards_at(pile_called(game, parts[3]))[-size] == CARDS[parts[1]]
                assert (size, parts[4]) == (move.size, str(pile_name(move.target)))
            elif move not in STOCK_MOVES:
                assert "place" not in told[0]
                assert set(named(told[0])) <= set(free_cards(game, position))


@every_game
@pytest.mark.parametrize("together", [1, 3])
def test_what_is_announced_is_so_once_the_moves_are_made(game, together):
    for line, positions in lines(game):
        for at in range(0, len(line), together):
            moves = line[at : at + together]
            passed = positions[at : at + len(moves) + 1]
            before, after, text = passed[0], passed[-1], str(announce_moves(game, passed[0], moves))
            in_view = set().union(*(face_up(game, position) for position in passed))
            assert set(named(text)) <= in_view | set(before.stock[: game.column_count])
            assert text.count("Turned up") == sum(before.hidden) - sum(after.hidden)
            for name in re.findall(r"(\w+ \d+) is empty", text):
                assert not after.cards_at(pile_called(game, name))
            for name in re.findall(rf"The waste shows the {CARD}", text):
                assert after.waste[-1] == CARDS[name]
            for count in re.findall(r"(\d+) left in the stock", text):
                assert len(after.stock) == int(count)


@every_game
def test_an_undo_tells_of_the_piles_as_they_now_are(game):
    for now, was in pairwise(lines(game)[0][1]):
        told = re.findall(r"([A-Z][\w ]+): ([^.]*)\.", str(announce_difference(game, was, now)))
        assert told
        for title, contents in told:
            pile = pile_called(game, title)
            cards = now.cards_at(pile)
            shown = cards[game.hidden_at(now, pile) :][-1:]
            assert named(contents) == [*shown, *covers_on_show(game, now, pile)]
            assert re.findall(r"(\d+) cards?", contents) in ([], [str(len(cards))])
            assert ("empty" in contents) == (not cards)


@every_game
def test_every_card_on_show_can_be_heard_and_no_other(game):
    for position in sample_positions(game, 24):
        for pile in (*game.tableau, *game.stock.piles):
            shown = position.cards_at(pile)[game.hidden_at(position, pile) :]
            shown = shown[-game.draw_size :] if pile == WASTE else shown
            assert named(str(read_pile(game, position, pile))) == [
                *shown,
                *covers_on_show(game, position, pile),
            ]


@every_game
def test_a_card_is_said_to_have_nowhere_to_go_only_if_nothing_would_take_it(game):
    for position in sample_positions(game, 40):
        for pile in game.free_piles(position):
            for size in range(1, game.run_length(position, pile) + 1):
                if taps.best_move(game, position, pile, size):
                    continue
                card, legal = (
                    position.cards_at(pile)[-size],
                    taps.moves_of(game, position, pile, size),
                )
                others = [position.cards_at(other) for other in game.columns if other != pile]
                fits = any(
                    game.builds_on(card, to[-1]) if to else game.fills_space(card) for to in others
                )
                text = str(taps.why_no_best_move(game, position, pile, size))
                if game.foundations:
                    assert ("nowhere to go" in text) == (not fits and not legal)
                else:
                    assert "nowhere to go" not in text  # it says what the card needs


@pytest.mark.parametrize(
    ("table", "line", "goal"),
    [
        (
            Table("klondike-easy", stock="9C AH", pass_=2),
            "draw draw w-f",
            "Goal: reaching the ace of hearts, in 2 moves.",
        ),
        (
            Table("klondike-easy", stock="9C AH"),
            "draw draw w-f",
            "That shows more of the stock.",
        ),
        (
            Table("klondike-easy", "8S | <2C> 7H"),
            "t2-t1",
            "That turns up a card in column 2.",
        ),
        (
            Table("castle", "8S | 2C 6D 7H", home="AC"),
            "t2-t1 t2-t1 t2-f",
            "Goal: digging out the 2 of clubs, in 2 moves.",
        ),
        (Table("castle", "8S | | | 7H"), "t4-t1", "That empties column 4."),
        (
            Table("golf", "2C 7S | 8H | 4D", stock="3C", waste="9C"),
            "t2-w t1-w draw",
            "That starts a run of 2 cards.",
        ),
        (Table("pyramid", "2C | 8H | 5C"), "p2-p3", "That frees the 2 of clubs."),
    ],
)
def test_a_goal_is_named_in_the_guides_terms(table, line, goal):
    seen = as_seen(table.game, [table.position])
    assert str(goal_of(table.game, seen, parse_moves(line)).words) == goal


def test_a_move_is_announced_with_what_it_uncovers():
    table = Table("klondike-medium", "8S | <2C> 7H", waste="4D 6C")
    assert str(announce_moves(table.game, table.position, parse_moves("t2-t1 w-t1"))) == (
        "The 7 of hearts to column 1. Turned up the 2 of clubs in column 2. "
        "The 6 of clubs to column 1. The waste shows the 4 of diamonds."
    )


@pytest.mark.parametrize(
    ("pass_", "text"),
    [(2, "Stock: empty, 1 pass left, recycle the waste"), (3, "Stock: empty, No passes left")],
)
def test_a_spent_stock_offers_no_recycle(pass_, text):
    table = Table("klondike-hard", waste="4D", pass_=pass_)
    assert str(summarise_pile(table.game, table.position, STOCK)) == text


def test_numbers_are_never_rounded_into_something_untrue():
    assert [duration(s) for s in (0, 59.9, 600, 3661)] == ["0:00", "0:59", "10:00", "1:01:01"]
    shares = [str(percentage(won, 1500)) for won in (0, 1, 750, 1495, 1500)]
    assert shares == ["0%", "1%", "50%", "99%", "100%"]
    chances = [str(estimate(chance)).partition(": ")[2] for chance in (0.01, 0.62, 0.99)]
    assert chances == ["under 1 in 10.", "about 6 in 10.", "over 9 in 10."]


def covers_on_show(game, position, pile):
    if not (game.places and pile in game.tableau and position.cards_at(pile)):
        return []
    covers = [game.tableau[index] for index in game.places.covers[game.tableau.index(pile)]]
    return [card for at in covers if not position.hidden_at(at) for card in position.cards_at(at)]


def test_a_face_down_place_says_where_it_lies_and_what_covers_it():
    game = DECLARED["tripeaks"]
    position = game.deal(1)
    said = [str(summarise_pile(game, position, pile)) for pile in game.tableau]
    assert said[1] == "Place 2: face down, row 1, peak 2, covered by: place 6, place 7"
    left, right = (position.cards_at(pile)[0].words for pile in ("p27", "p28"))
    assert said[17] == f"Place 18: face down, row 3, peak 3, covered by: the {left}, the {right}"
