"""A win goes to a friend in a link, and nothing is claimed that has not been replayed."""

import zlib
from base64 import urlsafe_b64encode
from urllib.parse import urlencode

import pytest

from dealer.seats import Seat
from patience.games import GAMES
from patience.play.challenge import Challenge, challenge_parameters
from patience.record.export import import_
from patience.record.link import make_link, read_link
from patience.rules.layout.text import format_layout
from record.tabs import CASTLE, MEDIUM, listed, proof, run


def winner(game, query=""):
    origin = listed(game)
    return Seat(query or urlencode(origin.parameters())).play(proof(*origin[:2]))


def link(seat, name="Ana", **changes):
    return urlencode(challenge_parameters(seat.attempt, name) | changes)


@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.id)
def test_a_friend_gets_the_same_cards_and_the_mark_to_beat(game):
    sender = winner(game)
    friend, count = Seat(link(sender)), sender.scene.moves
    assert friend.scene.position == sender.attempt.positions[0]
    assert friend.text.startswith(f"To beat: {count} moves in 0:00 (Ana).")
    assert not (friend.attempt.is_practice or friend.attempt.is_aided)
    assert len(link(sender)) < 100 + 4 * count


def test_a_pasted_layout_and_a_game_from_a_link_can_be_challenges():
    origin = listed(CASTLE)
    line = proof(*origin[:2])
    pasted = winner(
        CASTLE, urlencode({"game": "castle", "layout": format_layout(CASTLE, origin.start())})
    )
    assert Seat(link(pasted)).scene.position == origin.start()
    continued = Seat(urlencode(origin.parameters()), line[:5]).play(line[5:])
    assert Seat(link(continued)).scene.moves == 5


def test_the_friend_wins_answers_and_both_see_who_did_better():
    origin = listed(MEDIUM)
    line, sender = proof(*origin[:2]), winner(MEDIUM)
    friend = Seat(link(sender)).play(line)
    assert friend.text == "You won! You matched the challenge: the same number of moves."
    friend.choose("Watch their game")
    assert (
        friend.text.startswith(f"Ana: move 1 of {len(line)}.") and friend.scene.timeline.is_playing
    )
    friend.dealer.seek(len(line))
    assert friend.text == f"That was their game: won in {len(line)} moves."
    assert friend.player.statistics(MEDIUM)[:3] == (1, 1, 0)
    answered = sender.go(link(friend, "Ben"))
    assert (answered.scene.state, answered.dealer.rival.challenge.name) == ("won", "Ben")


def test_fewer_moves_win():
    origin = listed(GAMES["klondike-easy"])
    line, query = proof(*origin[:2]), urlencode(origin.parameters())
    round_the_stock = [*["draw"] * 24, "recycle"]
    quick, slow = Seat(query).play(line), Seat(query).play(" ".join(round_the_stock)).play(line)
    quick_link, slow_link = link(quick), link(slow)
    assert quick.go(slow_link).text.endswith("You beat the challenge by 25 moves.")
    assert slow.go(quick_link).text.endswith("You took 25 moves more than the challenge.")


def test_watching_before_a_win_asks_first_and_counts_as_help():
    friend = Seat(link(winner(MEDIUM))).play("draw").press("watch-rival")
    assert friend.scene.timeline is None
    assert friend.choose("Go ahead").scene.timeline and friend.attempt.is_practice
    without_help = Seat(link(winner(CASTLE), help="off")).press("watch-rival")
    assert without_help.scene.timeline is None


def test_a_challenge_goes_with_its_game_to_another_device():
    phone, laptop = Seat(link(winner(MEDIUM))).play("draw"), Seat()
    received = read_link(run(make_link(phone.player, phone.attempt)).text)
    run(import_(laptop.player, received.contents))
    laptop.dealer.open_save(received.line)
    assert (laptop.scene.moves, laptop.dealer.rival.challenge.name) == (1, "Ana")


def test_a_challenge_stays_with_its_game_and_with_no_other():
    friend = Seat(link(winner(CASTLE))).play(proof(*listed(CASTLE)[:2])[:2])
    assert friend.another_tab().text.startswith("To beat:")
    assert friend.press("new-deal").dealer.rival.challenge is None


@pytest.mark.parametrize("name", ["<img src=x>", "{count}{0!r}", "a|acc=b", "李 🂡"])
def test_a_name_stays_text(name):
    assert f"({name})" in Seat(link(winner(CASTLE), name)).text


def test_a_name_cannot_turn_the_text_round():
    assert "(a b)" in Seat(link(winner(CASTLE), by="a\u202e\nb")).text


def test_a_bad_challenge_is_refused_and_changes_nothing():
    sender = winner(CASTLE)
    good = challenge_parameters(sender.attempt, "")["beat"]
    unfinished = Challenge(sender.attempt.played[:-1], 5, False).parameters()["beat"]
    bomb = urlsafe_b64encode(zlib.compress(b"draw," * 2_000_000)).decode()
    for changes, reason in (
        ({"beat": good[:-9]}, "cut short"),
        ({"beat": "é!"}, "cut short"),
        ({"beat": bomb}, "cut short"),
        ({"time": "-1"}, "cut short"),
        ({"beat": unfinished}, "do not win"),
        ({"deal": "77"}, "do not win"),
        ({"by": "x" * 25}, "at most 24"),
    ):
        seat = Seat(link(sender, **changes))
        assert seat.scene is None and reason in str(seat.dealer.error)
        assert not seat.player.recent()
    assert "no deal" in str(Seat(f"game=castle&beat={good}&time=1").dealer.error)
