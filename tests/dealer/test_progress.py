"""Getting better: the study of a player's own games, Progress, and drills."""

from datetime import timedelta
from random import Random

import pytest

from bench.progress import PLAYERS
from dealer.seats import Seat
from dealer.studying import after_playing, casual_moves, studied
from engine.mixes import endgame, mix
from patience.engines.seen import as_seen, worlds
from patience.engines.solver import solve
from patience.engines.work import Verdict, run_to_end
from patience.games import GAMES
from patience.help.principles import principles_of
from patience.help.progress.drills import Drill, add_drill, drills_of, due_drills
from patience.help.progress.grading import study
from patience.help.progress.studies import Finding, Progress, Tally, latest_games
from patience.rules.layout.text import format_layout
from patience.rules.notation import DRAW, parse_moves
from record.tabs import listed
from tools.memory import run

CASTLE, PYRAMID, HARD = GAMES["castle"], GAMES["pyramid"], GAMES["klondike-hard"]
FREECELL = GAMES["freecell"]


def open_drill(seat, drill):
    return seat.go(f"game={drill.game.id}&drill={drill.name}")


def test_games_are_studied_only_when_asked_and_only_once():
    seat = after_playing(PYRAMID, 12)
    seat.think()
    assert not drills_of(seat.player)
    progress = studied(seat, PYRAMID)
    assert progress.whole.games == 12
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


def test_a_losing_move_is_a_lapse_though_the_wins_are_hard_to_find():
    moves = tuple(parse_moves("t5-t3,t5-t7,t5-t3,t2-t3,t2-t1,t5-t2,t8-t5"))
    *_, lapse = run_to_end(study(CASTLE, CASTLE.deal(2), moves)).lapses
    assert (lapse.number, len(lapse.better)) == (6, 3)


@pytest.mark.parametrize("game_id", ["castle", "citadel", "bakers-game", "seahaven"])
def test_every_move_that_throws_away_a_provable_win_is_a_lapse(game_id):
    game, thrown_away = GAMES[game_id], 0
    for deal in range(1, 16):
        random, positions, moves = Random(deal), [game.deal(deal)], []
        while len(moves) < 30 and solve(game, positions[-1], 1500).verdict != Verdict.UNWINNABLE:
            moves.append(random.choice(game.legal_moves(positions[-1])))
            positions.append(game.apply(positions[-1], moves[-1]))
        if not 0 < len(moves) < 30:
            continue
        others = (game.apply(positions[-2], move) for move in game.legal_moves(positions[-2]))
        if any(solve(game, other, 10_000).verdict == Verdict.WINNABLE for other in others):
            thrown_away += 1
            lapses = run_to_end(study(game, positions[0], tuple(moves))).lapses
            assert lapses[-1].number == len(moves) - 1, deal
    assert thrown_away >= 3


def tally_of(game, play, deals):
    games = ((game.deal(deal), tuple(play(game, deal))) for deal in deals)
    return Tally.of([Finding(0, *run_to_end(study(game, *it))[:2], ()) for it in games])


@pytest.mark.parametrize(("game", "count"), [(PYRAMID, 6), (FREECELL, 6), (CASTLE, 40)])
def test_a_stronger_player_is_sounder(game, count):
    deals = [listed(game, index).deal for index in range(count)]
    weak, strong = (tally_of(game, PLAYERS[name], deals) for name in ("no principles", "always"))
    assert strong.share > weak.share + (0.05 if game is CASTLE else 0.1)


def test_winning_moves_are_sound_though_they_break_principles():
    tally = tally_of(FREECELL, PLAYERS["adviser"], [listed(FREECELL, 0).deal])
    assert tally.decisions >= 20 and tally.share > 0.9


def test_a_game_that_is_lost_early_still_has_its_decisions():
    moves = casual_moves(CASTLE, 3)
    assert solve(CASTLE, CASTLE.deal(3)).verdict is Verdict.UNWINNABLE
    assert run_to_end(study(CASTLE, CASTLE.deal(3), moves)).decisions > 0


def test_a_game_under_any_rules_can_be_studied():
    decisions = 0
    for seed in range(24):
        game, random, moves = mix(seed, 6)[0], Random(seed), []
        position = start = endgame(game, seed, 12)
        while len(moves) < 4 and (legal := game.moves(position)):
            moves.append(random.choice(legal))
            position = game.apply(position, moves[-1])
        found = run_to_end(study(game, start, tuple(moves)))
        assert 0 <= found.decisions - found.sound <= len(found.lapses) <= len(moves)
        decisions += found.decisions
    assert decisions > 10


def test_too_few_games_give_no_figure_and_noise_is_no_trend():
    def progress(*sound, of=10):
        return Progress.of([Finding(50, of, each, (("tidy", 5),)) for each in sound])

    too_few = progress(9, 9, 9, 9), progress(*[2] * 14, of=2), progress(0, 10, 0, 10, 0, 10)
    assert not any(it.whole.is_telling or it.costliest for it in (*too_few, progress()))
    assert (progress(9, 9, 8, 7, 9).whole.is_telling, progress(9, 9, 8, 7, 9).trend) == (True, None)
    assert progress(*[8] * 5, *[7] * 5).trend == 0
    assert (progress(*[9] * 5, *[4] * 5).trend, progress(*[4] * 5, *[9] * 5).trend) == (1, -1)
    assert progress(*[10] * 5).whole.margin > progress(*[10] * 30).whole.margin > 0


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
        assert f"{news}. Here is" in open_drill(seat, drill).play(drill.better[-1:]).text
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
    assert seat.play(drill.better[:1]).text.startswith("Well done.") == (slip == "wrong")
    assert "Here is the mistake from your game. You moved the " in seat.text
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
