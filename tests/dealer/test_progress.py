"""Getting better: the study of a player's own games, Progress, and drills."""

from datetime import timedelta

import pytest

from dealer.seats import Seat
from dealer.studying import after_playing, casual_moves, studied
from patience.engines.seen import as_seen, worlds
from patience.engines.solver import solve
from patience.engines.work import Verdict, run_to_end
from patience.games import GAMES
from patience.help.principles import principles_of
from patience.help.progress.drills import Drill, add_drill, drills_of, due_drills
from patience.help.progress.studies import Finding, Progress, latest_games
from patience.help.progress.study import study
from patience.rules.layout.text import format_layout
from patience.rules.notation import DRAW
from record.tabs import listed
from tools.memory import run

CASTLE, PYRAMID, HARD = GAMES["castle"], GAMES["pyramid"], GAMES["klondike-hard"]


def open_drill(seat, drill):
    return seat.go(f"game={drill.game.id}&drill={drill.name}")


def test_games_are_studied_only_when_asked_and_only_once():
    seat = after_playing(PYRAMID, 8)
    seat.think()
    assert not drills_of(seat.player)
    progress = studied(seat, PYRAMID)
    assert progress.whole.games == 8
    assert 0 < progress.whole.sound < progress.whole.decisions
    assert progress.costliest in principles_of(PYRAMID)

    elsewhere = Seat()
    elsewhere.import_(seat.sync().player.export())
    elsewhere.dealer.study(run(latest_games(elsewhere.player, PYRAMID)))
    assert elsewhere.dealer.help.studies.waiting == 0
    assert elsewhere.dealer.help.studies.progress() == progress
    assert drills_of(elsewhere.player) == drills_of(seat.player) != []


def test_in_an_open_game_a_drill_is_a_losing_move_and_its_answers_win():
    seat = after_playing(CASTLE, 4)
    studied(seat, CASTLE)
    drills = due_drills(seat.player)
    assert len(drills) >= 3
    for drill in drills:
        start = drill.origin().start()
        verdicts = [
            solve(CASTLE, CASTLE.apply(start, m)).verdict for m in (drill.made, *drill.better)
        ]
        assert verdicts == [Verdict.UNWINNABLE] + [Verdict.WINNABLE] * len(drill.better)


def test_the_figures_do_not_depend_on_cards_that_were_never_seen():
    game = GAMES["yukon"]
    start, moves = game.deal(3), casual_moves(game, 3)[:12]
    positions = game.replay(start, moves)
    seen = as_seen(game, positions)
    real, other = (
        list(positions[-1].cards_in_play()),
        list(next(worlds(game, seen)).cards_in_play()),
    )
    swap = dict(zip(real, other, strict=True))
    columns = tuple(tuple(swap.get(card, card) for card in cards) for cards in start.columns)
    reshuffled = start._replace(columns=columns, stock=tuple(swap.get(c, c) for c in start.stock))
    assert reshuffled != start
    one, another = (run_to_end(study(game, deal, moves)) for deal in (start, reshuffled))
    assert one[:2] == another[:2] != (0, 0)


def test_a_stronger_player_is_sounder():
    def share(principles):
        games = [
            (PYRAMID.deal(deal), casual_moves(PYRAMID, deal, principles)) for deal in range(1, 7)
        ]
        studies = [run_to_end(study(PYRAMID, *game)) for game in games]
        return sum(it.sound for it in studies) / sum(it.decisions for it in studies)

    assert share(principles_of(PYRAMID)) > share(()) + 0.1


def test_too_few_games_give_no_figure_and_noise_is_no_trend():
    def progress(*sound):
        return Progress.of([Finding(50, 10, each, (("tidy", 5),)) for each in sound])

    assert not progress(9, 9).whole.is_telling
    assert progress(9, 9).costliest is None
    assert (progress(9, 9, 2).whole.is_telling, progress(9, 9, 2).trend) == (True, None)
    assert progress(8, 8, 8, 7, 7, 7).trend == 0
    assert (progress(9, 9, 9, 4, 4, 4).trend, progress(4, 4, 4, 9, 9, 9).trend) == (1, -1)


def test_the_costliest_principle_is_one_broken_more_than_once():
    lapses = [("king", 90), ("tidy", 10), ("tidy", 10), ("turn-up", 15), ("turn-up", 15), ("", 99)]
    assert Progress.of([Finding(50, 10, 5, (lapse,)) for lapse in lapses]).costliest.id == "turn-up"


def with_a_drill():
    seat = after_playing(CASTLE, 1)
    studied(seat, CASTLE)
    [drill] = due_drills(seat.player)
    return open_drill(seat, drill), drill


def test_a_drill_returns_at_growing_intervals_until_it_is_learned():
    seat, drill = with_a_drill()
    for days, news in (1, "tomorrow"), (3, "in 3 days"), (7, "in 7 days"), (0, "learned this one"):
        assert due_drills(seat.player)
        assert open_drill(seat, drill).play(drill.better[-1:]).text.endswith(f"{news}.")
        assert seat.choices == ["Progress"]
        open_drill(seat, drill).play(drill.better[:1])  # too soon to count
        seat.player.today += timedelta(days - 1)
        assert not due_drills(seat.player)
        seat.player.today += timedelta(1)
    assert not drills_of(seat.player)


@pytest.mark.parametrize("slip", ["wrong", "shown"])
def test_only_a_first_try_with_no_help_counts(slip):
    seat, drill = with_a_drill()
    seat.play(drill.better[:1])
    seat.player.today += timedelta(1)
    open_drill(seat, drill)
    if slip == "wrong":
        assert seat.play([drill.made]).text.startswith("That is the move you made in the game.")
        assert not seat.scene.takes_input
        seat.choose("Try again")
    else:
        assert seat.press("hint").scene.pointed == drill.better[0]
    assert seat.play(drill.better[:1]).text.startswith("Well done.")
    assert [(it.streak, it.due) for it in drills_of(seat.player)] == [
        (0, seat.player.today + timedelta(1))
    ]
    assert seat.reloaded().scene.position == drill.origin().start()


def test_a_drill_asks_before_it_helps_with_a_hard_game_that_could_still_be_won():
    seat, origin = Seat(), listed(HARD)
    attempt = seat.player.give_up(origin)
    position = attempt.position
    layout, made = format_layout(HARD, position), HARD.legal_moves(position)[0]
    add_drill(seat.player, drill := Drill(HARD, layout, made, (DRAW,), "", seat.player.today))
    assert "Help here makes that game practice." in open_drill(seat, drill).text
    assert not seat.press("hint").scene.takes_input
    assert not seat.player.helped.is_practice(origin)
    seat.choose("Go ahead").play([DRAW])
    assert seat.player.helped.is_practice(origin)


@pytest.mark.parametrize(
    "damage", [{"due": 3}, {"better": ""}, {"made": "t1-t1"}, {"layout": "x"}, {"game": []}]
)
def test_a_damaged_drill_is_passed_over_or_refused(damage):
    seat, drill = with_a_drill()
    seat.player.note("drills", drill.name, seat.player.notes("drills")[drill.name] | damage)
    for name in (drill.name, *(it.name for it in drills_of(seat.player))):
        assert "This link cannot be opened." in str(
            seat.go(f"game=castle&drill={name}").dealer.error
        )


def test_only_so_many_drills_are_kept():
    seat = Seat()
    for deal in range(1, 66):
        layout = format_layout(HARD, HARD.deal(deal))
        add_drill(seat.player, Drill(HARD, layout, DRAW, (DRAW,), "", seat.player.today))
    assert len(drills_of(seat.player)) == 60
