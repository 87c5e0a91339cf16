"""Principles: which games have them, that they never peek, and that what they say is true."""

from functools import cache
from random import Random

import pytest

from bench.casual import Casual, plausible_moves
from engine.mixes import mix
from help.breaches import TRUTHS, Scene, is_true, opening_of
from patience import GAMES, parse_layout
from patience.engines.seen import as_seen
from patience.help.principles import PRINCIPLES, broken, principles_of, slip_of
from patience.help.principles.view import View
from patience.rules.cards import UNKNOWN
from patience.rules.notation import DRAW, parse_move, parse_moves

MEASURED = [
    *("klondike-easy", "klondike-medium", "freecell", "spider-2", "castle"),
    *("pyramid", "tripeaks", "golf", "yukon"),
]


def ids(game):
    return [principle.id for principle in principles_of(game)]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_has_a_few(game):
    assert (3 if game.id in MEASURED else 1) <= len(ids(game)) <= 6


def test_they_follow_the_rules_and_not_the_name():
    easy, medium, freecell = GAMES["klondike-easy"], GAMES["klondike-medium"], GAMES["freecell"]
    assert ids(easy.varied(stock=medium.stock)) == ids(medium) != ids(easy)
    assert "king" not in ids(easy.varied(spaces=freecell.spaces))
    assert ids(GAMES["citadel"]) == ids(GAMES["castle"])
    assert set(ids(GAMES["seahaven"])) == set(ids(freecell)) - {"space"}


def random_game(game, seed, length):
    """Each position as it is and as it was seen."""
    random, history = Random(seed), [game.deal(seed)]
    while len(history) < length and (moves := game.moves(history[-1])):
        yield history[-1], as_seen(game, history)
        history.append(game.apply_unchecked(history[-1], random.choice(moves)))


def casual_game(game, seed):
    player = Casual(game, game.deal(seed), seed)
    player.wins(principles_of(game)[: seed % 2 * 6])
    history = game.replay(game.deal(seed), player.moves[:140])
    return [(history[at], as_seen(game, history[: at + 1])) for at in range(0, len(history), 2)]


@cache
def slips():
    """Of every legal move, in games of each kind and under rules mixed at random."""
    positions = [
        (game, *pair)
        for game in map(GAMES.get, MEASURED)
        for seed in range(1, 7 if game.id != "spider-2" else 3)
        for pair in (*casual_game(game, seed), *random_game(game, seed, 10))
    ]
    for game in (mix(seed)[0] for seed in range(60)):
        positions += [(game, *pair) for pair in list(random_game(game, 1, 24))[::4]]
    found = []
    for game, position, seen in positions:
        view = View(game, seen, game.moves(seen))
        for move in game.moves(position)[-25:]:
            for principle in principles_of(game):
                if slip := slip_of(principle, view, move):
                    found.append((Scene(game, position, seen, move), principle, slip))
    return found


def test_every_sentence_is_true_and_each_is_met():
    said, broken_ids = set(), set()
    for scene, principle, slip in slips():
        where = f"{slip.words.english} {scene.move}\n{scene.before}"
        assert is_true(scene, slip.words), where
        said.add(opening_of(slip.words))
        broken_ids.add(principle.id)
    assert (said, broken_ids) == (set(TRUTHS), set(PRINCIPLES))


def test_no_unseen_card_is_named():
    for scene, _, slip in slips():
        named = {*slip.cards, *slip.words.values.values()}
        assert named <= set(scene.seen.cards_in_play()) - {UNKNOWN} or scene.move.source[0] == "f"


TWINS = """
Talon: AC AD AH AS 2C 2D 2H 2S 3C 3D 3H 3S 4D 4H 5C 5S 5D 6C 6D 6H 6S 7C 7D 7H
<8C> 4S
<8D> <8H> <8S> 4C
<9C> <9D> 5H
<9H> <9S> <TC> 7S
<TD> <TH> <TS> <JC> KC
<JD> <JH> <JS> <QC> KD
<QD> <QH> <QS> <KH> KS
"""


def test_a_breach_is_named_only_if_the_better_plan_keeps_the_principle():
    game = GAMES["klondike-easy"]
    seen, move = as_seen(game, [parse_layout(game, TWINS)]), parse_move("t1-t3")
    breach = broken(game, seen, move, parse_moves("draw t2-t3"))
    assert breach == broken(game, seen, move)
    assert breach.principle.id == "turn-up"
    assert breach.words.english == "The 4 of clubs hid more cards than the 4 of spades."
    assert broken(game, seen, move, [DRAW]) is None
    assert broken(game, seen, parse_move("t2-t3")) is None


@pytest.mark.parametrize("game", [GAMES[name] for name in MEASURED], ids=MEASURED)
def test_the_simulated_player_weighs_only_legal_moves(game):
    for position, _ in casual_game(game, 1):
        assert set(plausible_moves(game, position)) <= set(game.moves(position))


@pytest.mark.parametrize("name", ["freecell", "pyramid", "tripeaks", "yukon"])
def test_the_simulated_player_wins_more_with_them(name):
    game = GAMES[name]
    players = [Casual(game, game.deal(deal), deal) for deal in range(1, 61)]
    gains = [player.wins(principles_of(game)) - player.wins() for player in players]
    assert sum(gains) >= 5
