"""The adviser's promises: no peeking, legal lines that stop at a new card, and no circles."""

import pytest
from advising import advise, wandered, with_unseen_shuffled

from patience import GAMES, PatienceError
from patience.advice import Aim, as_seen
from patience.advice.seen import has_unknown
from patience.rules.cards import UNKNOWN
from patience.rules.values.spaces import ANY_CARD

EASY = GAMES["klondike-easy"]
NO_TUNED_MODEL = type(EASY)(id="any-card-fills-a-space", spaces=ANY_CARD)
HIDING = [game for game in GAMES.values() if has_unknown(as_seen(game, [game.deal(1)]))]
each_game = pytest.mark.parametrize("game", [*HIDING, NO_TUNED_MODEL], ids=lambda game: game.id)


def unknown_count(game, positions):
    return list(as_seen(game, positions).cards_in_play()).count(UNKNOWN)


@each_game
def test_shuffling_the_unseen_cards_changes_nothing(game):
    for seed, length in enumerate((0, 9, 45)):
        moves, positions = wandered(game, seed, length)
        others = game.replay(with_unseen_shuffled(game, positions, seed), moves)
        assert length or others != positions
        assert advise(game, as_seen(game, others)) == advise(game, as_seen(game, positions))


@each_game
def test_advice_stops_at_the_first_new_card_and_never_circles(game):
    _, positions = wandered(game, seed=7, length=30)
    asked = set()
    while len(asked) < (100 if game.hides_cards and game.draw_size and game in HIDING else 8):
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
