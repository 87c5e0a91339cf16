"""Help counts when the player takes it, after a warning, and by whatever door."""

from itertools import permutations

import pytest

from dealer.lines import CASTLE_DEAL, EASY_DEAL, HARD_DAILY, winnable
from dealer.seats import Seat
from patience import GAMES, format_layout
from patience.play.origin import pasted
from patience.record.helped import resembles, written
from patience.rules.cards import UNKNOWN
from record.tabs import listed, proof, run

HARD = GAMES["klondike-hard"]


@pytest.mark.parametrize("door", ["another game", "another tab", "an import"])
@pytest.mark.parametrize("query", [HARD_DAILY, EASY_DEAL])
def test_the_coach_setting_alone_marks_no_game_in_progress(door, query):
    seat = Seat(query).play("draw")
    if door == "another game":
        seat.go(CASTLE_DEAL).turn_on("coach").go(query)
    elif door == "another tab":
        seat.another_tab(CASTLE_DEAL).turn_on("coach")
        seat.dealer.reload_settings()
    else:
        seat.import_(Seat().turn_on("coach").player.export())
    seat.play("draw").think()
    assert "winnable" not in seat.text and seat.choices == ["Use the coach", "Not in this game"]
    assert not seat.reloaded().attempt.is_aided
    assert seat.choose("Use the coach").think().text == "Still winnable."
    assert seat.reloaded().attempt.is_aided
    assert seat.attempt.is_practice == (query == HARD_DAILY)


def test_the_switch_alone_makes_no_game_practice_and_a_yes_can_be_taken_back_before_a_move():
    seat = Seat(HARD_DAILY).turn_on("coach")
    assert "this game (Klondike, Hard, Daily, " in seat.text
    assert not Seat(HARD_DAILY).turn_on("coach").play("draw").attempt.is_aided
    assert "Practice" in str(seat.choose("Use the coach").scene.deal_name)
    seat.dealer.choose("coach", "off")
    assert not seat.play("draw").attempt.is_practice
    assert not seat.turn_on("coach").attempt.is_practice
    assert (
        Seat(HARD_DAILY).turn_on("coach").choose("Use the coach").play("draw").attempt.is_practice
    )


def test_an_unlisted_deal_is_coached_at_once_only_if_the_coach_was_on_when_it_was_opened():
    seat, other = Seat(EASY_DEAL), "game=castle&deal=3"
    waiting = seat.another_tab(other)
    seat.turn_on("coach")
    waiting.dealer.reload_settings()
    assert "Use the coach" in waiting.think().choices and not waiting.attempt.is_aided
    assert "never winnable" in seat.go(other).think().text and seat.attempt.is_aided


def test_a_new_game_says_that_the_coach_is_on_and_lets_the_player_do_without():
    seat = Seat(EASY_DEAL).turn_on("coach").press("new-deal")
    assert "counts as a win with help" in seat.text
    assert not seat.choose("Not in this game").play("draw").attempt.is_aided
    assert seat.press("new-deal").play("draw").attempt.is_aided


def test_a_review_that_would_spoil_a_daily_asks_first():
    seat = Seat(HARD_DAILY).play("draw").press("new-deal").choose("Review it")
    assert "this game (Klondike, Hard, Daily, " in seat.text
    assert (seat.scene.timeline, seat.attempt.is_practice) == (None, False)
    assert seat.choose("Go ahead").scene.timeline and seat.attempt.is_practice


def test_a_warning_that_was_passed_over_gives_no_help_later():
    seat = Seat(HARD_DAILY).play("draw").press("review").play("draw").press("accept-help")
    assert (seat.scene.timeline, seat.attempt.is_aided) == (None, False)


@pytest.mark.parametrize("moves", ["", "draw draw"])
@pytest.mark.parametrize("level", ["klondike-hard", "klondike-easy"])
def test_watching_a_copy_of_the_layout_counts_for_the_game(moves, level):
    query, _ = winnable("klondike-hard")
    seat = Seat(query).play(moves)
    seat.dealer.open_layout(pasted(GAMES[level], format_layout(HARD, seat.scene.position)))
    assert "another game of yours: Klondike, Hard" in seat.press("watch").text
    assert not seat.another_tab(query).attempt.is_aided
    seat.choose("Go ahead")
    assert seat.another_tab(query).attempt.is_practice


def test_a_hint_on_the_same_deal_at_an_easier_level_asks_and_then_counts():
    hard = Seat(HARD_DAILY).play("draw")
    easy = hard.another_tab(f"game=klondike-easy&deal={hard.scene.origin.deal}").press("hint")
    assert (easy.scene.pointed, easy.attempt.hints) == (None, 0)
    easy.choose("Go ahead").think(lambda seat: seat.scene.pointed)
    assert hard.play("draw").attempt.is_practice


def test_todays_daily_is_known_even_before_it_is_opened():
    deal = Seat("game=klondike-hard&daily=today").scene.origin.deal
    seat = Seat(f"game=klondike-hard&deal={deal}&practice=1").press("watch").choose("Go ahead")
    assert seat.go("game=klondike-hard&daily=today").attempt.is_practice


def test_help_in_one_deal_leaves_every_other_alone():
    seat = Seat(HARD_DAILY).play("draw").go(EASY_DEAL).hint().press("review")
    assert not seat.go(HARD_DAILY).attempt.is_aided


def test_looking_back_at_a_won_game_is_no_help():
    query, line = winnable("klondike-hard")
    seat = Seat(query).play(line).press("review", "leave-replay", "watch")
    assert seat.scene.timeline and not seat.attempt.is_aided
    assert seat.player.statistics(HARD)[:3] == (1, 1, 0)


@pytest.mark.parametrize("button", ["review", "watch"])
def test_giving_up_asks_first_and_names_the_game(button):
    query, _ = winnable("klondike-hard")
    seat = Seat(query).play("draw").press(button)
    assert f"Klondike, Hard, Deal {seat.scene.origin.deal}) is just for practice" in seat.text
    seat.choose("Dismiss")
    assert (seat.reloaded().attempt.is_aided, seat.player.statistics(HARD).played) == (False, 0)


@pytest.mark.parametrize("day", ["2027-01-31", "2026-11-05"])
def test_a_link_that_opens_a_daily_as_practice_asks_about_that_daily(day):
    query = f"game=klondike-hard&daily={day}"
    seat = Seat(f"{query}&practice=1").press("watch")
    assert "another game of yours: Klondike, Hard, Daily, " in seat.text
    assert seat.choose("Go ahead").another_tab(query).attempt.is_practice


@pytest.mark.parametrize("game", GAMES.values(), ids=str)
@pytest.mark.parametrize("is_open", [True, False], ids=["open in another tab", "opened later"])
def test_a_solution_of_a_layout_is_help_with_its_deal_even_if_no_question_could_name_it(
    game, is_open
):
    origin, seat = listed(game, 7), Seat()
    query, line = f"game={game.id}&deal={origin.deal}", proof(game, origin.deal)
    real = seat.another_tab(query) if is_open else None
    copy = game.replay(origin.start(), line[:6])[-1]
    seat.dealer.open_layout(pasted(game, format_layout(game, copy)))
    is_asked = "Go ahead" in seat.press("watch").choices
    seat.press("accept-help")
    real = real or seat.another_tab(query)
    real.attempt.play(*line[:-1])
    assert real.play(line[-1:]).attempt.is_aided
    assert real.attempt.is_practice == is_asked == (is_open and game.help_makes_practice)
    assert real.player.statistics(game).won == real.player.statistics(game).aided_wins


@pytest.mark.parametrize("moves", [12, 40])
def test_a_copy_from_a_line_that_was_left_behind_still_counts(moves):
    query, line = winnable("klondike-hard")
    seat = Seat(query).play(line[:moves])
    copy = pasted(HARD, format_layout(HARD, seat.scene.position))
    seat.press("restart").play(HARD.legal_moves(seat.scene.position)[-1:])
    seat = seat.reloaded()
    seat.dealer.open_layout(copy)
    assert seat.press("watch").choose("Go ahead").go(query).attempt.is_practice


def test_help_outlasts_any_number_of_games_and_freeing_space_and_travels_with_an_export():
    seat = Seat(HARD_DAILY).play("draw").press("watch").choose("Go ahead")
    for deal in range(1, 41):
        seat.go(f"game=golf&deal={deal}").play("draw").press("watch", "new-deal")
    run(seat.player.free_space())
    assert not seat.player.storage.under(("attempt/klondike", "help/klondike"))
    elsewhere = Seat()
    elsewhere.import_(seat.player.export())
    for each in (seat.reloaded(), elsewhere):
        assert each.go(HARD_DAILY).sync().attempt.is_practice


def test_help_in_one_frame_reaches_another_that_has_gone_its_own_way():
    one = Seat(HARD_DAILY).play("draw")
    two = one.another_tab(HARD_DAILY).play("draw")
    one.press("undo").play(HARD.legal_moves(one.scene.position)[:1])
    two.press("watch").choose("Go ahead")
    assert one.play("draw").attempt.is_practice and one.reloaded().attempt.is_practice


@pytest.mark.parametrize("help_comes_first", [True, False])
def test_help_on_another_device_counts_for_a_win_that_came_after_it(help_comes_first):
    query, line = winnable("klondike-easy")
    phone, laptop = Seat(query), Seat(query)
    steps = [lambda: laptop.press("watch"), lambda: phone.play(line)]
    for step in steps if help_comes_first else steps[::-1]:
        step()
    phone.sync().import_(laptop.player.export())
    assert phone.player.statistics(phone.scene.game)[:3] == (1, 1, help_comes_first)


@pytest.mark.parametrize("game", GAMES.values(), ids=str)
def test_a_position_resembles_its_own_deal_and_no_other(game):
    lines = []
    for index in range(16):
        origin = listed(game, index)
        lines.append(game.replay(origin.start(), proof(game, origin.deal)[:12]))
    for line in lines:
        assert resembles(written(line[-1]), written(line[0]))
        assert resembles(written(in_view(line[0])), written(line[0]))
    for one, other in permutations(lines, 2):
        assert not resembles(written(one[-1]), written(other[0]))


def in_view(position):
    pairs = zip(position.columns, position.hidden, strict=True)
    columns = tuple((UNKNOWN,) * down + cards[down:] for cards, down in pairs)
    return position._replace(columns=columns, stock=(UNKNOWN,) * len(position.stock))


def test_advice_move_by_move_leaves_few_records():
    seat, origin = Seat(), listed(HARD, 3)
    for position in HARD.replay(origin.start(), proof(HARD, origin.deal)):
        seat.dealer.help.cost.count_advice(HARD, position)
    assert 1 <= len(seat.player.storage.under("help/")) <= 4
