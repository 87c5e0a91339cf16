"""House rules: their ids, the form that changes them, and their deals, names and record."""

import json
from random import Random

import pytest

from dealer.seats import Seat, syllabus
from engine.mixes import REFERENCE_GAMES, mix
from patience import GAMES, PatienceError, get_game, parse_game, solve
from patience.dealer.choices import offered, shelves
from patience.dealer.deals import deal_kinds
from patience.dealer.rule_form import FIELDS, SWITCHES, RuleForm, presets
from patience.games import EVERY_GAME, add_games, offer_only
from patience.games.descriptions import rules_text
from patience.games.house import house_id, name_game
from patience.help.lessons.syllabus import LESSON
from patience.help.principles import principles_of
from patience.play.origin import Origin
from patience.record.export import import_
from patience.record.history import history
from patience.record.link import make_link, name_unknown_games, read_link
from patience.rules.rule_table import DEFAULTS, keys_of
from tools.memory import run

EASY, FREECELL = GAMES["klondike-easy"], GAMES["freecell"]
VEGAS_ID = "house-c1234567-f0123456-o2-b3-m1-s1-k0-n1-y-v-"


def house(game, **changes):
    keys = keys_of(game.rules) | {key.replace("_", ".", 1): it for key, it in changes.items()}
    found = get_game(house_id(keys))
    name_game(found, "")
    return found


def dealt(seat):
    return seat.think(lambda seat: seat.scene and "Finding" not in seat.text)


def test_an_id_gives_back_its_rules():
    mixes = [game for game, keys in map(mix, range(120)) if max(keys["columns.cards"]) < 35]
    for game in (*GAMES.values(), *REFERENCE_GAMES.values(), *mixes):
        assert house(game).rules == game.rules
        assert house(game).deal(7) == game.deal(7)


def test_ids_keep_their_spelling():
    assert house(EASY, stock_passes=1, vegas=True).id.startswith(VEGAS_ID)
    spellings = {name: house(GAMES[name]).id[6:-5] for name in ("spider-2", "tripeaks", "seahaven")}
    assert spellings == {
        "spider-2": "d2-u2-c6666555555-f5555444444-b1-m2-k1-l-h1",
        "tripeaks": "p39fz248aegz13579bdfhz02468acegi-q3-k0-n1-h2-x-t2",
        "seahaven": "c5555555555-b2-m4-s1-e4-g23",
    }


def test_an_id_that_is_cut_or_altered_is_refused():
    whole, random = house(EASY, stock_draw=2).id, Random(1)
    cut = [whole[:end] for end in range(6, len(whole))]
    altered = [whole[:at] + random.choice("0a9z-") + whole[at + 1 :] for at in range(6, len(whole))]
    for text in {*cut, *altered, whole + "0" * 10**6, whole.upper().replace("HOUSE", "house")} - {
        whole
    }:
        with pytest.raises(PatienceError, match="cut short or damaged"):
            get_game(text)


@pytest.mark.parametrize("query", ["game=house-c1-0000", "game={id}&name=" + "x" * 61])
def test_a_bad_link_is_refused_and_changes_nothing(query):
    seat = Seat("game=castle&deal=2").play("t7-t8")
    before = dict(seat.player.storage.items)
    other = seat.another_tab(query.format(id=house(EASY, stock_draw=2).id))
    assert "cannot be opened" in str(other.dealer.error)
    assert seat.player.storage.items == before


def test_the_form_has_every_key_and_starts_as_the_game():
    assert FIELDS.keys() >= DEFAULTS.keys() - {"places.rows"}
    for game in (*GAMES.values(), *REFERENCE_GAMES.values()):
        form = RuleForm(game)
        assert (form.fault, form.game.rules) == (None, game.rules)
        assert 0 < len(form.usual) <= 4


def test_whatever_is_chosen_gives_a_game_or_a_fault_beside_a_field_that_shows():
    random, outcomes = Random(2), set()
    typed = [
        "",
        "0",
        "1",
        "13",
        "4 4 4 4",
        "1,2,3",
        "x",
        "-1",
        "40",
        "9" * 5000,
        "\u0663",
        "\u00b2",
    ]
    for game in GAMES.values():
        for _ in range(6):
            form = RuleForm(game)
            for _ in range(5):
                key = random.choice([key for key in FIELDS if form.applies(key)])
                values = [True, False] if key in SWITCHES else list(form.choices(key) or typed)
                form.change({key: random.choice(values)})
                outcomes.add(form.fault is None)
                if form.fault:
                    at, reason = form.fault
                    assert form.applies(at)
                    assert not any(name in str(reason) for name in FIELDS if "." in name)
                else:
                    assert all(str(sentence).endswith(".") for sentence in rules_text(form.game))
    assert outcomes == {True, False}


def test_fewer_cells_keep_the_cards_that_are_dealt_to_them():
    form = RuleForm(GAMES["eight-off"])
    form.change({"cells.count": "5"})
    assert [card is not None for card in form.game.deal(1).cells] == [True] * 4 + [False]


def test_face_down_cards_follow_the_columns_and_a_name_is_made_of_what_changed():
    form = RuleForm(EASY)
    form.change({"stock.draw": "2"})
    assert form.name() == "Klondike · Cards in a draw: 2"
    form.change({"columns.cards": "2, 4, 6"})
    assert form.game.deal(1).hidden == (1, 3, 5)


def test_the_ready_made_choices_are_real_vegas_and_draw_three_with_hint():
    games = []
    for preset in presets(GAMES["klondike-hard"]):
        form = RuleForm(GAMES["klondike-hard"])
        form.change(preset.keys)
        games.append(form.game)
    assert [(it.draw_size, it.pass_limit, it.scorings[0]) for it in games] == [
        (3, None, "standard"),
        (1, 1, "vegas"),
        (3, 3, "vegas"),
    ]
    assert all(game.offers_hint and game.family == EASY.family for game in games)
    assert presets(FREECELL) == []


@pytest.mark.parametrize("name", sorted(REFERENCE_GAMES.keys() - {"forty-thieves"}))
def test_a_first_deal_is_proved_and_hint_wins_it(name):
    seat = Seat(f"game={house(REFERENCE_GAMES[name]).id}")
    assert (seat.scene, str(seat.dealer.error)) == (None, "Finding a deal that can be won…")
    dealt(seat)
    assert "Winnable" in str(seat.scene.deal_name)
    seat.hint()
    assert seat.scene.pointed in seat.scene.game.legal_moves(seat.scene.position)
    seat.play(solve(seat.scene.game, seat.scene.position).moves)
    assert seat.player.statistics(seat.scene.game).won == 1


def test_the_next_deal_is_found_during_play():
    seat = dealt(Seat(f"game={house(FREECELL, cells_count=5).id}")).think()
    first = seat.scene.origin.deal
    assert seat.press("new-deal").scene.origin.deal != first
    assert "Winnable" in str(seat.scene.deal_name)


def test_a_game_is_not_given_up_while_its_next_deal_is_sought_and_a_move_calls_that_off():
    game = house(FREECELL, cells_count=6)
    seat = Seat(f"game={game.id}&deal=1").play("t1-c1").press("new-deal")
    assert (seat.text, seat.choices) == ("Finding a deal that can be won…", ["Cancel"])
    assert len(seat.player.unfinished()) == 1
    assert seat.play("t1-c2").think().scene.origin.deal == 1


def test_rules_that_cannot_be_won_say_so_and_offer_an_unproved_deal():
    game = house(GAMES["castle"], columns_build="none", columns_spaces="none")
    seat = Seat("game=castle&deal=2")
    seat.dealer.open_game(game)
    assert "No deal that can be won" in dealt(seat).text
    assert seat.choose("Play any shuffle").scene.game is game
    assert "Winnable" not in str(seat.scene.deal_name)
    alone = Seat(f"game={game.id}").think()
    assert alone.press(alone.dealer.remedy.action).scene.game is game
    assert deal_kinds(seat.player, game) == ["winnable", "any"]


@pytest.mark.parametrize("own", ["", "Ours"])
def test_a_link_is_offered_under_the_senders_name_unless_the_game_is_known(own):
    game = house(EASY, stock_draw=2)
    seat = Seat(f"game={game.id}&deal=5&name=Mine").play("draw")
    received = read_link(run(make_link(seat.player, seat.attempt)).text)
    other = Seat("game=castle")
    name_game(game, own)
    if own:
        other.player.keep_house_game(game)
    name_unknown_games(other.player, received)
    assert str(received.origin.game.words) == (own or "Mine")
    assert list(other.player.house_games()) == ([game] if own else [])


@pytest.mark.parametrize("keeps_name", [True, False])
def test_a_link_to_another_device_brings_a_game_to_its_statistics(keeps_name):
    game, unsent = house(EASY, stock_draw=2), house(EASY, stock_passes=2)
    seat = Seat(f"game={game.id}&deal=5&name=Mine").play("draw")
    seat.player.record_result(seat.attempt)
    seat.player.keep_house_game(unsent)
    link = run(make_link(seat.player, seat.go("game=castle&deal=2").attempt))
    contents = read_link(link.text).contents
    name_game(game, "")
    if not keeps_name:
        del contents.records["notes/house-games"]
    other = Seat("game=castle")
    run(import_(other.player, contents))
    assert other.sync().player.overview()[game].played == 1
    assert other.player.house_games() == ({game: True} if keeps_name else {})
    assert game.own_name == ("Mine" if keeps_name else "")


def test_a_game_travels_with_its_name_and_outlives_its_removal():
    game, name = house(EASY, stock_draw=2), "<b>{0}</b> & co"
    seat = Seat(f"game={game.id}&deal=5&name=<b>{{0}}</b> %26 co").play("draw")
    assert seat.scene.origin.parameters()["name"] == name
    assert shelves(offered(seat.player))[-1].games == [game]
    seat.player.keep_house_game(game, is_kept=False)
    seat.player.record_result(seat.attempt)
    assert game not in offered(seat.player)
    exported = seat.player.export()
    name_game(game, "")
    other = Seat("game=castle")
    other.import_(exported)
    [listed] = run(history(other.sync().player))
    assert (listed.origin, game.name) == (Origin(game, 5), name)
    assert other.player.overview()[game].played == 1
    assert other.go(f"game={game.id}&deal=6&name=Theirs").scene.game.name == name


def test_a_sites_own_game_keeps_its_record_when_its_file_changes():
    text = 'name = "Mine"\ncolumns.cards = [1, 2, 3]\nstock.draw = {}'
    try:
        first, changed = (parse_game(text.format(draw)) for draw in (1, 3))
        add_games({first.text: "mine"})
        offer_only(["castle", "mine"])
        seat = Seat("game=mine&deal=1").play("draw draw")
        add_games({changed.text: "mine"})
        offer_only(["castle", "mine"])
        later = seat.another_tab("game=castle")
        [listed] = later.player.unfinished()
        later.dealer.open_save(listed.key)
        assert later.scene.position == seat.scene.position
        assert json.loads(later.scene.game.rules_json) == keys_of(first.rules)
    finally:
        del EVERY_GAME["mine"]
        offer_only(EVERY_GAME)


def test_a_lesson_is_offered_only_where_its_principle_fits_the_rules():
    for game in (house(EASY, columns_spaces="any"), house(FREECELL, cells_count=0)):
        lessons = {entry.name for entry in syllabus().entries(game, LESSON)}
        assert lessons <= {principle.id for principle in principles_of(game)}


def test_rules_that_were_not_changed_or_named_are_the_usual_game():
    player = Seat().player
    for game in GAMES.values():
        assert (RuleForm(game).keep(player, "") is game) == game.offers_hint
    assert len(player.house_games()) == 2  # Medium and Hard, which now have Hint
    assert RuleForm(FREECELL).keep(player, "Mine").is_house


@pytest.mark.parametrize("seed", range(5))
def test_no_two_games_have_one_title_and_every_device_gives_the_same(seed):
    random, seat = Random(seed), Seat()
    player = seat.player
    for _ in range(12):
        form = RuleForm(random.choice([EASY, GAMES["klondike-hard"], *player.house_games()]))
        form.change({"stock.passes": random.choice("1245")})
        kept = form.keep(player, random.choice(["", "Club", "Golf", form.start.own_name]))
        if random.random() < 0.3:
            player.keep_house_game(kept, is_kept=False)
        names = [str(game.words) for game in player.games()]
        assert len(set(names)) == len(names)
    elsewhere = Seat()
    elsewhere.import_(seat.sync().player.export())
    assert [str(game.words) for game in elsewhere.player.games()] == names


def test_a_name_given_in_another_tab_reaches_the_table():
    game = house(EASY, stock_draw=2)
    seat = Seat(f"game={game.id}&deal=1&name=Old").play("draw")
    seat.another_tab().player.note("house-games", game.id, {"name": "New", "kept": True})
    seat.dealer.follow_record()
    assert (seat.scene.game.title, seat.scene.moves) == ("New", 1)
