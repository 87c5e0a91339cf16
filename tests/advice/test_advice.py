"""The adviser's promises: no peeking, legal lines that stop at a new card, and no circles."""

import pytest
from advising import advise, seen_in, wandered, with_unseen_shuffled

from patience import GAMES, PatienceError
from patience.engines.advice import Aim
from patience.engines.families import Family, family_of
from patience.engines.seen import as_seen, has_unknown, worlds
from patience.rules.cards import UNKNOWN
from patience.rules.values.columns import ANY_CARD

EASY = GAMES["klondike-easy"]
NO_TUNED_MODEL = EASY.varied(id="any-card-fills-a-space", spaces=ANY_CARD)
HIDING = [game for game in GAMES.values() if has_unknown(as_seen(game, [game.deal(1)]))]
each_game = pytest.mark.parametrize("game", [*HIDING, NO_TUNED_MODEL], ids=lambda game: game.id)


def unknown_count(game, positions):
    return list(as_seen(game, positions).cards_in_play()).count(UNKNOWN)


@each_game
def test_shuffling_the_unseen_cards_changes_nothing(game):
    for seed, length in enumerate((0, 25)):
        moves, positions = wandered(game, seed, length)
        others = game.replay(with_unseen_shuffled(game, positions, seed), moves)
        assert length or others != positions
        assert advise(game, as_seen(game, others)) == advise(game, as_seen(game, positions))


@each_game
def test_advice_stops_at_the_first_new_card_and_never_circles(game):
    _, positions = wandered(game, seed=7, length=30)
    asked = set()
    while len(asked) < {Family.KLONDIKE: 100, Family.SPIDER: 25}.get(family_of(game), 4):
        seen = as_seen(game, positions)
        assert game.identity(seen) not in asked
        asked.add(game.identity(seen))
        advice = advise(game, seen)
        assert 0 <= advice.chance <= 1
        if not advice.moves:
            break
        unknown = unknown_count(game, positions)
        positions += game.replay(positions[-1], advice.moves)[1:]
        assert unknown_count(game, positions[:-1]) == unknown
        if advice.aim is Aim.TURN_UP:
            assert unknown_count(game, positions) < unknown
            assert advice.card in positions[-2].cards_at(advice.pile)


def test_with_every_card_seen_the_advice_is_a_win():
    castle = GAMES["castle"]
    advice = advise(castle, castle.deal(2))
    end = castle.replay(castle.deal(2), advice.moves)[-1]
    assert (advice.aim, advice.chance, castle.is_won(end)) == (Aim.WIN, 1, True)
    assert advise(castle, end) == ((), 1, Aim.NOTHING, None, None)


def test_a_face_up_card_must_be_named():
    seen = EASY.apply(as_seen(EASY, [EASY.deal(1)]), "draw")
    with pytest.raises(PatienceError, match="name it first"):
        advise(EASY, seen)


@each_game
def test_a_world_is_a_whole_deck_that_looks_like_the_position(game):
    seen = as_seen(game, [game.deal(3)])
    supply = worlds(game, seen)
    one, other = next(supply), next(supply)
    assert one != other
    assert sorted(one.cards_in_play()) == sorted(game.deal(3).cards_in_play())
    assert as_seen(game, [one]) == seen


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_someone_elses_game_with_a_forgotten_waste_is_played_to_an_end(level):
    game = GAMES[f"klondike-{level}"]
    world = game.replay(game.deal(1_000_003), "draw,draw,draw")[-1]
    known = {world.waste[-1], *(column[-1] for column in world.columns)}

    def masked(cards):
        return tuple(card if card in known else UNKNOWN for card in cards)

    asked = set()
    while True:
        seen = world._replace(
            columns=tuple(map(masked, world.columns)),
            stock=masked(world.stock),
            waste=masked(world.waste),
        )
        assert game.identity(seen) not in asked
        asked.add(game.identity(seen))
        if not (moves := advise(game, seen).moves):
            break
        for move in moves:
            before, world = world, game.apply(world, move)
            known |= set(before.stock) - set(world.stock) | set(world.waste[-1:])
            known |= {column[-1] for column in world.columns if column}
    assert len(asked) > 8


LOST = """
Talon:
Foundations: C-Q D-K H-Q S-9
: <TS> <KC> <KS> JS
: QS
: KH
:
:
:
:
"""


def test_a_lost_game_gets_what_progress_is_left_and_then_no_advice():
    seen = seen_in(EASY, LOST)
    advice = advise(EASY, seen)
    assert (advice.chance, advice.aim, str(advice.card)) == (0, Aim.HOME, "KH")
    assert advise(EASY, EASY.replay(seen, advice.moves)[-1]).moves == ()


def test_spider_fills_its_spaces_to_draw():
    spider = GAMES["spider-1"]
    deal = spider.deal(1)
    run = tuple(spider.deck[11:0:-1])
    table = deal._replace(columns=(run, *[()] * 9), hidden=(0,) * 10, stock=deal.stock[:10])
    advice = advise(spider, as_seen(spider, [table]))
    assert advice.aim is Aim.SEE_STOCK
    assert spider.replay(table, advice.moves)[-1].stock == ()
