"""Whatever a player does, in whatever order and in two tabs: a model of what must hold."""

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from dealer.lines import winnable
from dealer.seats import Seat, answer_to
from patience.help.knowledge import Prospect
from patience.help.questions import Task
from patience.record.attempts import lines_of
from patience.record.history import history
from patience.record.move_code import encode_moves
from patience.record.saves import origin_of
from record.tabs import run

# Different deals, so that help in one is never help in another.
WINS = dict(winnable(*deal) for deal in (("castle", 0), ("klondike-easy", 1), ("klondike-hard", 4)))
BUTTONS = ["undo", "redo", "restart", "finish", "hint", "review", "watch", "leave-replay"]
BUTTONS += ["step-back", "play-on", "go-back", "accept-help"]
VERDICTS = [str(status.value) for status in Prospect]

tabs = st.integers(0, 1)


class Visits(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        first = Seat(next(iter(WINS)))
        self.seats = [first, first.another_tab(next(iter(WINS)))]
        self.exports = []
        self.helped = set()  # origins for which help was on show
        self.asked = set()  # origins for which the player did anything that could bring help
        self.won = set()  # attempts
        self.lines = {}  # what each tab last played, by attempt

    def note(self, tab):
        seat = self.seats[tab]
        scene, attempt = seat.scene, seat.attempt
        # Until the first move has been drawn, a verdict is of the deal, and that one is free.
        is_undrawn = scene.position == attempt.origin.start() != attempt.position
        is_of_the_deal = is_undrawn or not attempt.is_started
        tells = any(verdict in seat.text for verdict in VERDICTS) and not is_of_the_deal
        if (scene.pointed or scene.timeline or tells) and not attempt.is_won:
            self.helped.add(attempt.origin)
            assert attempt.is_aided
        if seat.player.settings.is_on("coach"):
            self.asked.add(scene.origin.deal)
        if attempt.is_won and attempt.is_started:
            self.won.add(attempt.name)

    def played(self, tab):
        attempt = self.seats[tab].attempt
        self.lines = {key: line for key, line in self.lines.items() if key[0] != attempt.origin}
        if attempt.is_started:
            self.lines[attempt.origin, tab] = encode_moves(attempt.moves)
        self.note(tab)

    @rule(tab=tabs, pick=st.integers(0, 50))
    def any_move(self, tab, pick):
        scene = self.seats[tab].scene
        if scene.takes_input and (moves := scene.game.legal_moves(scene.position)):
            self.seats[tab].dealer.play(moves[pick % len(moves)])
            self.played(tab)

    @rule(tab=tabs, frames=st.integers(0, 2), button=st.sampled_from(BUTTONS))
    def draw_and_press_between_frames(self, tab, frames, button):
        seat = self.seats[tab]
        seat.is_slow = True
        seat.press("draw")
        has_set_off = seat.attempt.position != seat.scene.position and not seat.scene.timeline
        for _ in range(frames):
            seat.draw_frame()
        seat.is_slow = False
        if has_set_off:
            self.played(tab)
        self.press(tab, button)
        seat.draw_frame()

    @rule(tab=tabs, short_by=st.sampled_from([0, 2, 40]))
    def play_towards_the_win(self, tab, short_by):
        seat = self.seats[tab].press("leave-replay", "restart")
        origin = seat.scene.origin
        if line := WINS.get(f"game={origin.game.id}&deal={origin.deal}"):
            for move in line[: len(line) - short_by]:
                seat.dealer.play(move)
            self.played(tab)

    @rule(tab=tabs, button=st.sampled_from(BUTTONS))
    def press(self, tab, button):
        seat = self.seats[tab]
        if button not in ("undo", "redo", "restart", "finish"):
            self.asked.add(seat.scene.origin.deal)
        before = seat.attempt.origin, list(seat.attempt.moves)
        seat.press(button)
        has_played = before != (seat.attempt.origin, seat.attempt.moves)
        (self.played if has_played else self.note)(tab)

    @rule(tab=tabs, pick=st.integers(0, 5))
    def take_a_choice(self, tab, pick):
        seat = self.seats[tab]
        actions = [choice.action for choice in seat.scene.message.choices]
        actions = [name for name in actions if name in seat.dealer.buttons and name != "new-deal"]
        if actions:
            self.asked.add(seat.scene.origin.deal)
            seat.press(actions[pick % len(actions)])
            self.asked.add(seat.scene.origin.deal)
            self.note(tab)

    @rule(tab=tabs)
    def let_the_solver_answer(self, tab):
        dealer = self.seats[tab].dealer
        for _ in range(3):
            question = dealer.question()
            if question and question.task in (Task.SOLVE, Task.PLAN, Task.DEAD_END):
                small = (
                    question._replace(details=(500,)) if question.task != Task.PLAN else question
                )
                dealer.answer(question, answer_to(small))
        self.note(tab)

    @rule(tab=tabs, value=st.sampled_from(["on", "off"]))
    def switch_the_coach(self, tab, value):
        self.seats[tab].dealer.choose("coach", value)
        self.seats[1 - tab].dealer.reload_settings()
        for each in (0, 1):
            self.note(each)

    @rule(tab=tabs, query=st.sampled_from(list(WINS)))
    def open(self, tab, query):
        self.seats[tab].go(query)
        self.note(tab)

    @rule(tab=tabs)
    def give_up_and_come_back(self, tab):
        seat = self.seats[tab]
        origin = seat.scene.origin
        seat.press("new-deal").dealer.open_origin(origin)
        self.note(tab)

    @rule(tab=tabs)
    def reload(self, tab):
        self.seats[tab] = self.seats[tab].reloaded()
        self.note(tab)

    @rule(tab=tabs)
    def hear_of_the_other_tab(self, tab):
        self.seats[tab].sync()
        self.note(tab)

    @rule(tab=tabs)
    def export(self, tab):
        self.exports.append(self.seats[tab].player.export())

    @precondition(lambda self: self.exports)
    @rule(tab=tabs, pick=st.integers(0, 5))
    def import_twice(self, tab, pick):
        text, seat = self.exports[pick % len(self.exports)], self.seats[tab]
        seat.import_(text)
        assert seat.import_(text) == (0, 0, 0)
        self.seats[1 - tab].dealer.reload_settings()
        for each in (0, 1):
            self.note(each)

    @invariant()
    def no_game_is_lost_or_doubled(self):
        records = self.seats[0].player.reloaded().records.desk.under("attempt/").values()
        lines = [(origin_of(it), it["name"], line) for it in records for line in lines_of(it)]
        kept = [(origin, name, line.get("moves", "")) for origin, name, line in lines]
        for (origin, _), moves in self.lines.items():
            assert any(it[0] == origin and it[2].startswith(moves) for it in kept)
        assert len(set(kept)) == len(kept)

    @invariant()
    def an_attempt_has_one_result(self):
        player = self.seats[0].player.reloaded()
        finished = run(history(player, limit=100))
        names = {game.key.split("/")[-1].partition("#")[0]: game for game in finished}
        assert len(names) == len(finished)
        assert {name for name, game in names.items() if game.state == "won"} == self.won
        assert sum(it.won + it.practice_won for it in player.overview().values()) <= len(self.won)
        assert all(game.origin.deal in self.asked for game in finished if game.aided)

    @invariant()
    def help_is_neither_hidden_nor_invented(self):
        player = self.seats[0].player.reloaded()
        for origin in self.helped:
            assert player.new_attempt(origin).is_aided
        for game in player.recent():
            assert game.origin.deal in self.asked or not player.saves.pick_up(game.key).is_aided


TestVisits = Visits.TestCase
# Shrinking a failure takes minutes, and the steps as they stand read well enough.
TestVisits.settings = settings(max_examples=25, stateful_step_count=30, phases=[Phase.generate])
