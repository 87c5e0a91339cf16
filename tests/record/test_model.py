"""Tabs on several devices play, swap exports, fill up and are killed, beside a plain log of it all.

The log knows nothing of records. Every figure and list must equal what it counts.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count, groupby
from random import Random

import pytest

from patience import GAMES
from patience.help.cost import HelpCost
from patience.play.origin import Origin, daily
from patience.record import archive, export, figures, records
from patience.record.history import history
from patience.record.move_code import decode_moves
from patience.record.store import StorageError
from patience.table.table import Table
from record.tabs import DEALS, EASY, TODAY, Killed, Storage, Tab, listed, proof, run

HARD, GOLF = GAMES["klondike-hard"], GAMES["golf"]
SHARED = next(deal for deal in DEALS.deals(HARD) if DEALS.rating(EASY, deal))
ORIGINS = [
    *(Origin(EASY, SHARED), Origin(HARD, SHARED), daily(HARD, DEALS, TODAY)),
    *(listed(GOLF), listed(GOLF, 1), daily(GOLF, DEALS, TODAY), listed(GOLF).continued(())),
]
_moments = count()


@dataclass(eq=False)
class Event:
    kind: str  # step, end, remove, win, loss or help
    origin: Origin
    name: str = ""
    step: "Event" = None  # that it happened at
    past: frozenset = frozenset()  # the steps that a step was played on from
    moves: tuple = ()
    cursor: int = 0
    ms: int = 0
    home: int = 0
    is_practice: bool = False
    agreed: frozenset = frozenset()
    at: int = field(default_factory=lambda: next(_moments))


class Device:
    def __init__(self):
        self.storage, self.log = Storage(), set()
        first = Tab(self.storage)
        first.choose_all({"scoring": "vegas", "vegas_bank": "on"})
        self.frames = [Frame(self), Frame(self)]

    def events(self, kind, name=None):
        found = (it for it in self.log if it.kind == kind and name in (None, it.name))
        return sorted(found, key=lambda it: it.at)

    def last_steps(self, name):
        steps = self.events("step", name)
        return [step for step in steps if not any(step in later.past for later in steps)]

    def lines(self, name):
        kept = []
        for step in sorted(self.last_steps(name), key=lambda it: (-len(it.moves), -it.at)):
            if not any(other.moves[: len(step.moves)] == step.moves for other in kept):
                kept.append(step)
        return kept

    def unfinished(self, name):
        ended = {event.step for event in self.events("end", name)}
        return (
            [] if self.events("win", name) else [it for it in self.lines(name) if it not in ended]
        )

    def help_before(self, event):
        cards = event.origin.game.family, event.origin.deal
        taken = (it for it in self.events("help") if it.at < event.at)
        return [it for it in taken if (it.origin.game.family, it.origin.deal) == cards]

    def is_practice(self, event):
        agreed = (event.origin in it.agreed for it in self.help_before(event))
        return event.origin.is_practice or any(agreed)

    def results(self, game):
        """Oldest first: when, the events that may stand for it, and whether it is practice."""
        found = []
        for name in {it.name for it in self.events("step") if it.origin.game is game}:
            losses = self.events("loss", name)
            counted = [loss for loss in losses if not loss.is_practice]
            wins = sorted(self.events("win", name), key=lambda win: win.is_practice)
            if wins and not (self.is_practice(wins[0]) and counted):
                found.append((wins[0].at, wins[:1], self.is_practice(wins[0])))
            elif losses:
                longest = max(len(loss.step.past) for loss in counted or losses)
                last = [loss for loss in counted or losses if len(loss.step.past) == longest]
                found.append((losses[0].at, last, not counted))
        return sorted(found, key=lambda result: result[0])


class Frame:
    """A tab that goes its own way unless it is told to follow."""

    def __init__(self, device):
        self.device = device
        self.start()

    def start(self):
        self.tab = Tab(self.device.storage)
        self.table = Table(self.tab)
        self.cost = HelpCost(self.table)
        self.open(self.tab.attempt_at(ORIGINS[0]))

    def open(self, attempt):
        self.table.open(attempt)
        self.step = None
        if attempt.is_started:
            state = tuple(attempt.moves), attempt.cursor
            (self.step,) = [
                step
                for step in self.device.lines(attempt.name)
                if (step.moves, step.cursor) == state
            ]

    def log(self, kind, **fields):
        attempt = self.table.attempt
        figures = {"cursor": attempt.cursor, "home": attempt.position.cards_home}
        event = Event(kind, attempt.origin, attempt.name, self.step, **figures, **fields)
        event.ms, event.is_practice = (
            round(attempt.clock.seconds * 1000),
            self.device.is_practice(event),
        )
        self.device.log.add(event)
        return event

    def play(self, change):
        attempt, device, before = self.table.attempt, self.device, self.step
        state = list(attempt.moves), attempt.cursor, attempt.leap
        change(attempt)
        if state == (attempt.moves, attempt.cursor, attempt.leap):
            return
        self.table.save()
        held = [
            step
            for step in device.last_steps(attempt.name)
            if before and before.moves[: len(step.moves)] == step.moves
        ]
        past = {it for step in filter(None, [before, *held]) for it in (step, *step.past)}
        self.step = self.log("step", past=frozenset(past), moves=tuple(attempt.moves))
        if not device.events("win", attempt.name):
            if attempt.is_won:
                self.log("win")
            elif device.events("loss", attempt.name):
                self.log("loss")

    def log_giving_up(self):
        if self.step:
            self.log("end")
            if not self.device.events("win", self.step.name):
                self.log("loss")


class World:
    def __init__(self, seed):
        self.random = Random(seed)
        self.devices = [Device() for _ in range(3)]
        self.files = []

    def move(self, frame):
        def change(attempt):
            if moves := attempt.game.legal_moves(attempt.position):
                attempt.play(self.random.choice(moves))

        frame.play(change)

    def undo(self, frame):
        frame.play(lambda attempt: attempt.undo())

    def restart(self, frame):
        frame.play(lambda attempt: attempt.cursor and attempt.restart())

    def win(self, frame):
        frame.play(lambda attempt: attempt.go_back(0))
        frame.tab.now += self.random.randrange(100)
        line = proof(frame.table.game, frame.table.attempt.origin.deal)
        frame.play(lambda attempt: attempt.play(*line[:-1]))
        frame.tab.now += self.random.randrange(100)
        frame.play(lambda attempt: attempt.play(line[-1]))

    def give_up(self, frame):
        frame.tab.record_result(frame.table.attempt)
        frame.log_giving_up()

    def take_help(self, frame):
        frame.tab.synced()
        attempt, stake = frame.table.attempt, frame.cost.stake()
        agreed = stake.games if stake else frozenset()
        if attempt.game is HARD and not frame.device.events("win", attempt.name):
            assert (attempt.origin in agreed) != frame.device.is_practice(Event("", attempt.origin))
        frame.cost.agree(stake)
        self.random.choice([frame.cost.count_hint, frame.cost.count_coaching])()
        frame.log("help", agreed=agreed)

    def switch(self, frame):
        frame.table.stop_clock()
        find = self.random.choice(
            [frame.tab.attempt_at, frame.tab.attempt_at, frame.tab.new_attempt]
        )
        frame.open(find(self.random.choice(ORIGINS)))
        frame.tab.synced()

    def follow(self, frame):
        if newer := frame.tab.saves.newer(frame.table.attempt):
            frame.open(newer)

    def remove(self, frame):
        if games := frame.tab.unfinished():
            key, other = self.random.choice(games).key, Frame(frame.device)
            other.open(other.tab.saves.pick_up(key))
            other.tab.synced()
            is_last = len(frame.device.unfinished(other.step.name)) == 1
            other.tab.remove_save(key)
            other.log_giving_up() if is_last else other.log("end")

    def export(self, frame):
        self.files.append((frame.tab.export(), set(frame.device.log)))

    def import_(self, frame):
        if self.files:
            text, log = self.random.choice(self.files[-3:])
            if self.random.random() < 0.3:
                self.kill(frame, lambda: frame.tab.import_(text), restarts=False)
            Tab(frame.device.storage).import_(text)
            frame.device.log |= log
            if self.random.random() < 0.5:
                frame.start()
            for each in frame.device.frames:
                each.tab.synced()

    def kill(self, frame, work=None, *, restarts=True):
        frame.device.storage.writes_left = self.random.randrange(4)
        with suppress(Killed):
            (work or (lambda: run(frame.tab.free_space())))()
        frame.device.storage.writes_left = None
        if restarts:
            frame.start()

    def race(self, frame):
        """Both tabs sync at once, a request at a time."""
        running = [each.tab.sync() for each in frame.device.frames]
        while running:
            try:
                (chosen := self.random.choice(running)).send(None)
            except StopIteration:
                running.remove(chosen)

    def fill_up(self, frame):
        """Either store or both, while a game is won or given up."""
        storage, tab = frame.device.storage, frame.tab.synced()
        for store in self.random.sample([storage, storage.database], self.random.choice([1, 2])):
            store.quota = store.size
        self.random.choice([self.win, self.give_up])(frame)
        run(tab.free_space())
        copy = Tab()
        with suppress(StorageError):
            copy.import_(tab.export())
        check(frame.device, copy)
        storage.quota = storage.database.quota = None
        tab.synced()

    def drop_the_caches(self, frame):
        database = frame.device.storage.database
        for key in database.under("summary/"):
            del database.rows[key]
        frame.start()

    def take_a_turn(self):
        weights = {
            **{self.move: 8, self.undo: 2, self.restart: 1, self.win: 3, self.give_up: 3},
            **{self.take_help: 1, self.switch: 4, self.follow: 2, self.remove: 1, self.export: 2},
            **{self.import_: 3, self.kill: 1, self.race: 2, self.fill_up: 1},
            self.drop_the_caches: 0.3,
        }
        frame = self.random.choice(self.random.choice(self.devices).frames)
        self.random.choices(list(weights), list(weights.values()))[0](frame)
        return frame


def check(device, tab):
    for game in (EASY, HARD, GOLF):
        results = device.results(game)
        counted = [events for _, events, is_practice in results if not is_practice]
        practice = [events[0].kind for _, events, is_practice in results if is_practice]
        wins = [events[0] for events in counted if events[0].kind == "win"]
        runs = [(kind, len(list(run))) for kind, run in groupby(it[0].kind for it in counted)]
        assert tab.statistics(game)[:9] == (
            len(counted),
            len(wins),
            sum(bool(device.help_before(win)) for win in wins),
            runs[-1][1] if runs and runs[-1][0] == "win" else 0,
            max((length for kind, length in runs if kind == "win"), default=0),
            min((win.ms for win in wins), default=None),
            min((win.cursor for win in wins), default=None),
            len(practice),
            practice.count("win"),
        )
        assert set(tab.days_won(game)) == {win.origin.daily for win in wins} - {None}
        if game is not GOLF:
            firsts = {events[0].origin.deal: events for events in reversed(counted)}.values()
            least, most = (
                sum(5 * end(it.home for it in its) - 52 for its in firsts) for end in (min, max)
            )
            assert least <= tab.bank(game) <= most
    names = {step.name for step in device.events("step")}
    unfinished = [step for name in names for step in device.unfinished(name)]
    assert sorted((decode_moves(it.code), it.moves) for it in tab.unfinished()) == sorted(
        (list(step.moves), step.cursor) for step in unfinished
    )
    ended = {event.name for kind in ("win", "loss") for event in device.events(kind)}
    finished = run(history(tab, limit=1000))
    assert len(finished) == len(ended - {step.name for step in unfinished})
    for won in (it for it in finished if it.state == "won"):
        game = won.origin.game
        assert game.is_won(game.replay(won.origin.start(), won.played())[-1])
    assert not tab.damage()


@pytest.fixture(autouse=True)
def little_at_hand(monkeypatch):
    monkeypatch.setattr(figures, "_UNSETTLED", 2)
    monkeypatch.setattr(records, "_HELP_AT_HAND", 2)
    for module in (archive, records, export):
        monkeypatch.setattr(module, "BATCH", 5)
    monkeypatch.setattr(records, "_FINISHED_AT_HAND", 3)


@pytest.mark.parametrize("seed", range(16))
def test_every_figure_equals_a_plain_count_of_what_was_played(seed):
    world = World(seed)
    for turn in range(160):
        frame = world.take_a_turn()
        if turn % 4 == 0:
            check(frame.device, frame.tab.synced())
    tabs = [Tab(device.storage) for device in world.devices]
    files, log = [tab.export() for tab in tabs], set().union(*(it.log for it in world.devices))
    for device, tab in zip(world.devices, tabs, strict=True):
        for text in world.random.sample(files, len(files)):
            tab.import_(text)
        device.log = log
        check(device, tab)
    assert len({str(sorted(tab.storage.database.under("attempt/").items())) for tab in tabs}) == 1
    assert {event.kind for event in log} >= {"step", "win", "loss"}
