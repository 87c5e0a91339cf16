from hashlib import sha256
from random import Random

import pytest
from pysol_cards.cards import CardRenderer
from pysol_cards.deal_game import Game as PysolGame
from pysol_cards.random_base import RandomBase

from engine.positions import DECLARED, every_game
from patience import GAMES, PatienceError, Verdict, format_layout, get_game, parse_layout, solve
from patience.rules.shuffle import check_deal, parse_deal

PYSOL_NAMES = {
    "castle": "beleaguered_castle",
    "klondike-easy": "klondike",
    "klondike-medium": "klondike",
    "klondike-hard": "klondike",
    "freecell": "freecell",
    "eight-off": "eight_off",
}
LATER_PYSOL_NAMES = {
    "streets-and-alleys": "streets_and_alleys",
    "citadel": "citadel",
    "bakers-game": "bakers_game",
    "seahaven": "seahaven_towers",
    "yukon": "yukon",
    "golf": "golf",
}
NUMBERS = [1, 2, 617, 11982, 31999, 32000, 32001, 32002, 2**31 - 1]
NUMBERS += Random(1).sample(range(1, 32001), 20) + Random(2).sample(range(32001, 2**31), 20)
NUMBERS += [2**31, 2**64, 10**20 - 1, *(Random(n).randrange(10**16, 10**20) for n in range(10))]
MICROSOFT_NUMBERS = [1, 32000, 32001, 146692, 2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**33 - 1]
MICROSOFT_NUMBERS += Random(3).sample(range(1, 2**33), 20)

# The first column of deal 1, and a digest of the layouts of SPIDER_NUMBERS.
SPIDER_NUMBERS = (1, 2, 1000, 32000, 32001, 2**31 - 1)
SPIDER_DEALS = {
    "spider-1": ("<AS> <AS> <7S> <6S> <7S> 8S", "0c99524695e7e063"),
    "spider-2": ("<AH> <AS> <7S> <6H> <7H> 8H", "360bec2c252049d1"),
    "spider-4": ("<AH> <AC> <7C> <6D> <7D> 8H", "8b82a8b51827dd97"),
}


@pytest.mark.parametrize("game_id", PYSOL_NAMES)
def test_deals_are_byte_for_byte_those_of_pysol_cards(game_id):
    game = GAMES[game_id]
    for number in NUMBERS:
        oracle = PysolGame(PYSOL_NAMES[game_id], number, RandomBase.DEALS_PYSOLFC)
        text = oracle.calc_layout_string(CardRenderer(True))
        assert format_layout(game, game.deal(number)) == text
        assert parse_layout(game, text) == game.deal(number)


@pytest.mark.parametrize("game_id", LATER_PYSOL_NAMES)
def test_the_later_games_have_the_cards_of_pysol_cards(game_id):
    game = DECLARED[game_id]
    for number in NUMBERS:
        oracle = PysolGame(LATER_PYSOL_NAMES[game_id], number, RandomBase.DEALS_PYSOLFC)
        text = oracle.calc_layout_string(CardRenderer(True))
        assert parse_layout(game, text) == game.deal(number)


@pytest.mark.parametrize(
    ("game_id", "digest"), [("pyramid", "8f9ede957da5d6e5"), ("tripeaks", "b815f24cb73a7560")]
)
def test_deals_of_places_never_change(game_id, digest):
    first, *_ = deals = [DECLARED[game_id].deal(number) for number in SPIDER_NUMBERS]
    assert [str(place[0]) for place in first.columns[:4]] == ["JD", "2D", "9H", "JC"]
    piles = [(*deal.columns, deal.waste, deal.stock) for deal in deals]
    text = "|".join(" ".join(map(str, pile)) for deal in piles for pile in deal)
    assert sha256(text.encode()).hexdigest()[:16] == digest


@pytest.mark.parametrize("game_id", PYSOL_NAMES)
def test_microsofts_deals_are_those_of_pysol_cards(game_id):
    for number in MICROSOFT_NUMBERS:
        oracle = PysolGame(PYSOL_NAMES[game_id], number, RandomBase.DEALS_MS)
        text = oracle.calc_layout_string(CardRenderer(True))
        assert format_layout(GAMES[game_id], GAMES[game_id].deal(f"ms{number}")) == text


def test_a_famous_unwinnable_deal_is_not_won():
    game = GAMES["freecell"]
    assert solve(game, game.deal("ms146692"), 20_000).verdict is not Verdict.WINNABLE


@pytest.mark.parametrize(
    ("deal", "spellings"),
    [
        (617, [617, " 617 ", "#617", "# 00617", "ms617", "MS 617"]),
        (32000, ["32,000", "32 000", "ms32000", "00000000000000032000"]),
        (2**31 - 1, ["2147483647", "2.147.483.647"]),
        ("2147483648", [2**31, "02147483648"]),
        ("ms146692", ["Ms146,692", "# ms0146692"]),
        (
            "12345678901234567890",
            [12345678901234567890, "#12345-67890-12345-67890", "1234567890_12345678 90"],
        ),
    ],
)
def test_a_deal_has_one_form(deal, spellings):
    for spelling in (deal, *spellings):
        assert check_deal(spelling) == parse_deal(str(spelling)) == deal
        assert GAMES["castle"].deal(spelling) == GAMES["castle"].deal(deal)


@pytest.mark.parametrize(
    "text", ["", "-1", "1.5", "1-100", "1..9", "ms", "9" * 21, "9" * 5000, "²", "\u0661", "#"]
)
def test_what_is_not_a_deal_number(text):
    with pytest.raises(PatienceError, match="is not a deal number"):
        parse_deal(text)


def test_spider_takes_long_numbers_but_has_no_microsoft_deals():
    game = GAMES["spider-4"]
    assert game.deal(game.deal_named("9" * 20)) == game.deal(10**20 - 1) != game.deal(10**20 - 2)
    for name in ("ms617", "ms146692"):
        with pytest.raises(PatienceError, match=f"no deal {name}"):
            game.deal_named(name)


def test_a_number_that_another_program_deals_otherwise_has_a_note():
    freecell, castle = GAMES["freecell"], GAMES["castle"]
    assert freecell.namesake("146692").deal == "ms146692"
    assert freecell.namesake(2**33 - 1).deal == "ms8589934591"
    assert "PySolFC" in str(freecell.namesake(32000).note) == str(castle.namesake(32000).note)
    assert not any(map(freecell.namesake, (617, 31999, "ms32000", "ms146692", 2**33)))
    assert castle.namesake(146692) is GAMES["spider-1"].namesake(32000) is None


@pytest.mark.parametrize("game_id", SPIDER_DEALS)
def test_spider_deals_never_change(game_id):
    game = GAMES[game_id]
    layouts = [format_layout(game, game.deal(number)) for number in SPIDER_NUMBERS]
    digest = sha256("".join(layouts).encode()).hexdigest()[:16]
    assert (layouts[0].splitlines()[1], digest) == SPIDER_DEALS[game_id]


@every_game
@pytest.mark.parametrize("number", [0, -1, 10**20, "ms0", "ms8589934592"])
def test_deals_outside_the_range_are_refused(game, number):
    with pytest.raises(PatienceError, match=r"There is no deal|at most 20 digits"):
        game.deal(number)


def test_an_unknown_game_is_refused_with_the_list_of_games():
    with pytest.raises(PatienceError, match=r"no game 'whist'.*spider-4.*castle"):
        get_game("whist")


@pytest.mark.parametrize(
    ("game_id", "first_column", "first_drawn"),
    [
        ("forty-thieves", "AH AC 7C 6D", "7D"),
        ("canfield", "JD", "9D"),
        ("scorpion", "JD 5H KH AS 4H TH 8D", "9C"),
    ],
)
def test_deal_1_of_the_games_that_are_dealt_across(game_id, first_column, first_drawn):
    deal = GAMES[game_id].deal(1)
    assert (" ".join(map(str, deal.columns[0])), str(deal.stock[0])) == (first_column, first_drawn)
