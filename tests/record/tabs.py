"""A browser's storage, and tabs that share it, without the browser."""

import json
from datetime import date, timedelta
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

from patience import GAMES, PatienceError
from patience.dealer.deals import last_attempt
from patience.play.deal_list import DealList
from patience.play.origin import Origin
from patience.record.export import export, import_, read_export
from patience.record.move_code import decode_moves
from patience.record.player import Player, Time
from patience.record.store import ArchiveFullError, StorageBlockedError, StorageFullError
from patience.rules.notation import format_moves, parse_moves
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from tools.memory import MemoryDatabase, MemoryStorage, run

DATA = Path(__file__).parents[2] / "data"
FIXTURES = Path(__file__).parents[1] / "data"
DEALS = DealList((DATA / "winnable.json").read_text())
TODAY = date(2027, 1, 31)
CASTLE, EASY, MEDIUM = GAMES["castle"], GAMES["klondike-easy"], GAMES["klondike-medium"]

_stamps, _seeds = count(1_800_000_000_000), count()


class Killed(BaseException):
    """The tab is gone: nothing catches this."""


class Turn:
    """Awaiting it lets a test run another tab."""

    def __await__(self):
        yield


class Database(MemoryDatabase):
    """`quota` counts texts. Its writes and its storage's are numbered together, for a kill."""

    def __init__(self, tick):
        super().__init__()
        self.quota = None
        self.is_blocked = False
        self.texts_read = 0
        self._tick = tick

    @property
    def size(self):
        return sum(len(text) for text, _ in self.rows.values())

    async def get(self, keys):
        return await self._read(MemoryDatabase.get, keys) if keys else []

    async def scan(self, *where):
        return await self._read(MemoryDatabase.scan, *where)

    async def listed(self, *where):
        return await self._read(MemoryDatabase.listed, *where)

    async def commit(self, revision, changes):
        await self._begin()
        self._tick()
        if self.quota is None:
            return await super().commit(revision, changes)
        before, most = dict(self.rows), max(self.quota, self.size)
        is_done = await super().commit(revision, changes)
        if self.size > most:
            self.rows = before
            raise ArchiveFullError
        return is_done

    async def _read(self, method, *arguments):
        await self._begin()
        found = await method(self, *arguments)
        self.texts_read += len(found)
        return found

    async def _begin(self):
        await Turn()
        if self.is_blocked:
            raise StorageBlockedError


class Storage(MemoryStorage):
    """`quota` counts keys and values, as browsers do. Only a write that grows is refused."""

    def __init__(self, items=()):
        self.items = dict(items)
        self.database = Database(self._tick)
        self.quota = None
        self.is_blocked = False
        self.writes_left = None  # before the tab is killed

    @property
    def size(self):
        return sum(len(key) + len(text) for key, text in self.items.items())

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

    def __init__(self, storage=None, deals=DEALS, *, syncs=True):
        self.storage = Storage() if storage is None else storage
        self.now, self.today, self.zone_hours = 0.0, TODAY, 0
        time = Time(lambda: self.now, lambda: next(_stamps), lambda: self.today, self._day_at)
        super().__init__(self.storage, self.storage.database, deals, time, Random(next(_seeds)))
        run(self.records.load())
        if syncs:
            self.synced()

    def _day_at(self, stamp):
        return date(1970, 1, 1) + timedelta(milliseconds=min(stamp, 2**47), hours=self.zone_hours)

    def synced(self):
        run(self.sync())
        return self

    def reloaded(self):
        return Tab(self.storage, self.deals)

    def export(self):
        return "".join(run(export(self)))

    def import_(self, text):
        """A file with any damage is refused, as it is until the player asks for the rest."""
        contents = run(read_export(self, text))
        if contents.faults:
            raise PatienceError(contents.faults[0])
        return run(import_(self, contents))

    def last_attempt(self, game=None):
        return last_attempt(self, game)

    def open(self, origin):
        attempt = self.attempt_at(origin)
        self.note_opened(attempt)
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
        return sorted(format_moves(decode_moves(listed.code)) for listed in self.recent())


def notation(attempt):
    return format_moves(attempt.moves)


def old_export(results):
    """A file of format 1, of Castle's deal 2 unless a result says otherwise."""
    usual = {"version": 1, "game": "castle", "deal": 2, "daily": "", "won": True, "ms": 9000}
    usual |= {"moves": 80, "aided": False, "practice": False}
    file = {"format": "patience-backup", "version": 1, "settings": {"version": 1}, "saves": []}
    return json.dumps(file | {"results": [usual | result for result in results]})


def listed(game, index=0):
    return Origin(game, DEALS.deals(game)[index])


@cache
def _proofs(game):
    return {proof.deal: proof.line for proof in read_proofs(DATA, game.id).proofs}


def proof(game, deal):
    return decode_line(_proofs(game)[deal])
