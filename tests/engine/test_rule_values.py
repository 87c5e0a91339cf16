"""The rule values that go beyond columns and foundations, in small games made of them."""

from random import Random

import pytest

from engine.positions import cards
from patience import Game, Position, Verdict, parse_move, solve
from patience.rules.notation import between
from patience.rules.shuffle import shuffled_deck
from patience.rules.values.columns import ANY_FACE_UP, DOWN_IN_ALTERNATE_COLOURS, NO_CARD, ONE_CARD
from patience.rules.values.home import NextRank, Pairs, Winning
from patience.rules.values.places import Places
from patience.rules.values.stock import TurnedStock

PEAK = Places([2], [1, 3], [0, 2, 4])


class Small(Game):
    """Six cards on the table, in whatever piles the game has."""

    title = "Small"

    def deal(self, number):
        deck, count = shuffled_deck(number), len(self.tableau)
        columns = tuple(tuple(deck[:6][index::count]) for index in range(count))
        hidden = tuple(int(self.hides_cards and index < 3) for index in range(count))
        stock = tuple(deck[6:22]) if self.has_stock else ()
        return Position(columns, hidden, stock=stock)


CLEARING = {"winning": Winning.TABLE_CLEAR, "spaces": NO_CARD, "lifting": ONE_CARD}
GOLF = Small(column_count=3, stock=TurnedStock(passes=1), home=NextRank(), **CLEARING)
PEAKS = Small(
    places=PEAK,
    hides_cards=True,
    stock=TurnedStock(passes=1),
    home=NextRank(wraps=True),
    **CLEARING,
)
PAIRS = Small(places=PEAK, stock=TurnedStock(passes=3, face_up=True), home=Pairs(), **CLEARING)
HEAPS = Small(column_count=3, building=DOWN_IN_ALTERNATE_COLOURS, lifting=ANY_FACE_UP)


def table(columns, stock="", waste=""):
    texts = columns.split("|")
    hidden = tuple(text.count("<") for text in texts)
    return Position(tuple(map(cards, texts)), hidden, stock=cards(stock), waste=cards(waste))


def moves(game, position):
    return sorted(map(str, game.legal_moves(position)))


def test_the_waste_takes_the_next_rank_and_ace_and_king_join_only_if_it_wraps():
    assert moves(GOLF, table("QS | AH | 5D", waste="KC")) == ["t1-w"]
    assert moves(PEAKS, table("| | | QS | AH | 5D", waste="KC")) == ["p4-w", "p5-w"]
    assert "dealt only once" in GOLF.why_refused(table("QS | | ", waste="KC"), "recycle")


def test_a_place_is_freed_and_turned_up_by_both_cards_below_it():
    start = table("<9C> | <4H> | <2S> | 6D | 5D | KD", stock="8S", waste="7C")
    *_, one, both = PEAKS.replay(start, "p4-w p5-w")
    assert PEAKS.why_refused(one, "p2-w") == "A face-down card cannot move."
    assert (both.hidden, moves(PEAKS, both)) == ((1, 0, 1, 0, 0, 0), ["draw", "p2-w"])


def test_pairs_come_from_the_table_the_stock_and_the_waste_in_either_order():
    start = table("7H | | | KD | 6D | 7D", stock="9S 2C", waste="4C")
    assert moves(PAIRS, start) == [
        *("draw", "p1-p5", "p4-f", "p5-p1", "p5-p6", "p6-p5", "stock-w", "w-stock")
    ]
    after = PAIRS.apply(start, "stock-w")
    assert (after.stock, after.waste, after.cards_home) == (cards("2C"), (), 2)
    assert PAIRS.why_refused(start, "p5-f") == "The 6 of diamonds needs a 7 to make 13."
    covered = table("7H | 2H | | | 6D | ")
    assert PAIRS.why_refused(covered, "p5-p1") == "The 7 of hearts is still covered."


def test_clearing_the_table_wins_with_cards_left_in_the_stock():
    assert GOLF.is_won(GOLF.apply(table("QS | | ", stock="2C", waste="KC"), "t1-w"))


def test_a_heap_moves_whatever_lies_on_it():
    assert moves(HEAPS, table("9H 2C KD | TS | 3D")) == ["t1-t2x3", "t1-t3x2"]


@pytest.mark.parametrize("game", [GOLF, PEAKS, PAIRS, HEAPS], ids=range(4))
def test_a_move_is_listed_if_and_only_if_it_is_not_refused(game):
    piles = (*game.piles, "f")
    tried = {between(a, b, size) for a in piles for b in piles for size in (1, 2, 3, 4, 5, 6)}
    tried = {move for move in tried if move.size == 1 or move.source[0] == "t"}
    tried |= set(map(parse_move, ("draw", "recycle", "stock-w", "w-stock")))
    for deal in range(1, 9):
        position, random = game.deal(deal), Random(deal)
        for _ in range(12):
            legal = game.legal_moves(position)
            assert {move for move in tried if not game.why_refused(position, move)} == set(legal)
            assert [parse_move(str(move)) for move in legal] == legal
            position = game.apply(position, random.choice(legal)) if legal else position


@pytest.mark.parametrize("game", [GOLF, PEAKS, PAIRS], ids=range(3))
def test_such_games_are_solved_with_no_code_of_their_own(game):
    verdicts = {solve(game, game.deal(deal)).verdict for deal in range(1, 13)}
    assert verdicts == {Verdict.WINNABLE, Verdict.UNWINNABLE}
