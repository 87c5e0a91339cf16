"""A browser's storage, and tabs that share it, without the browser."""

import json
from datetime import date
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from patience import GAMES
from patience.play.deal_list import DealList
from patience.play.origin import Origin
from patience.rules.notation import parse_moves
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.storage.player import Player, Time
from patience.storage.store import StorageBlockedError, StorageFullError

DATA = Path(__file__).parents[2] / "data"
FIXTURES = Path(__file__).parents[1] / "data"
DEALS = DealList((DATA / "winnable.json").read_text())
TODAY = date(2027, 1, 31)
CASTLE, EASY, MEDIUM = GAMES["castle"], GAMES["klondike-easy"], GAMES["klondike-medium"]

_stamps, _seeds = count(1_800_000_000_000), count()


class Killed(BaseException):
    """The tab is gone: nothing catches this."""


class Storage:
    """`quota` counts keys and values, as browsers do. Only a write that grows is refused."""

    def __init__(self, items=()):
        self.items = dict(items)
        self.quota = None
        self.is_blocked = False
        self.writes_left = None  # before the tab is killed

    @property
    def size(self):
        return sum(len(key) + len(text) for key, text in self.items.items())

    def names(self):
        return list(reversed(self.items))  # browsers promise no order

    def get(self, key):
        return self.items.get(key)

    def set(self, key, text):
        self._tick()
        if self.is_blocked:
            raise StorageBlockedError
        growth = len(text) - len(self.items[key]) if key in self.items else len(key + text)
        if self.quota is not None and growth > 0 and self.size + growth > self.quota:
            raise StorageFullError
        self.items[key] = text

    def remove(self, key):
        self._tick()
        self.items.pop(key, None)

    def fill(self):
        self.quota = self.size

    def under(self, prefix):
        return {key: text for key, text in self.items.items() if key.startswith(prefix)}

    def edit(self, key, **changes):
        self.items[key] = json.dumps(json.loads(self.items[key]) | changes)
        return self.items[key]

    def _tick(self):
        if self.writes_left == 0:
            raise Killed
        if self.writes_left:
            self.writes_left -= 1


class Tab(Player):
    """A player that opens games and makes moves in the way that the table does."""

    def __init__(self, storage=None, deals=DEALS):
        self.storage = Storage() if storage is None else storage
        self.now, self.today = 0.0, TODAY
        time = Time(lambda: self.now, lambda: next(_stamps), lambda: self.today)
        super().__init__(self.storage, deals, time, Random(next(_seeds)))

    def reloaded(self):
        return Tab(self.storage, self.deals)

    def open(self, origin):
        attempt = self.attempt_at(origin)
        self.remember(attempt)
        attempt.resume_clock()
        return attempt

    def play(self, attempt, moves):
        for move in parse_moves(moves) if isinstance(moves, str) else moves:
            attempt.play(move)
            self.save(attempt)
        return attempt

    def win(self, attempt):
        """From any point of the proved line, with a last move of its own."""
        line = proof(attempt.game, attempt.origin.deal)
        attempt.play(*line[attempt.cursor : -1])
        return self.play(attempt, line[-1:])

    def give_up(self, origin):
        attempt = self.open(origin)
        self.play(attempt, origin.game.legal_moves(attempt.position)[:1])
        self.record_result(attempt)
        return attempt

    def lines(self):
        return sorted(save.moves for save in self.saves.recent().values())


def listed(game, index=0):
    return Origin(game, DEALS.deals(game)[index])


@cache
def _proofs(game):
    return {proof.deal: proof.line for proof in read_proofs(DATA, game.id).proofs}


def proof(game, deal):
    return decode_line(_proofs(game)[deal])
