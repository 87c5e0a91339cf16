"""The part of a record that fits in a link: the daily streak, the latest results and one game.

The link's text is base64url of zlib of JSON. Its records merge like those of an export.
"""

from __future__ import annotations

import re
import zlib
from binascii import a2b_base64, b2a_base64
from datetime import date
from functools import partial, reduce
from operator import or_
from typing import NamedTuple

from patience.errors import PatienceError
from patience.play.attempt import Attempt
from patience.play.origin import Origin
from patience.record.attempts import attempt_key, help_key, help_key_of, judged_win
from patience.record.checks import checked_record
from patience.record.days import Days
from patience.record.export import Contents
from patience.record.history import history
from patience.record.house_games import HOUSE_GAMES, house_games
from patience.record.last_played import checked_origin
from patience.record.merging import DAYS, NOTES, shortened
from patience.record.player import Player
from patience.record.saves import origin_fields
from patience.record.store import Record, StorageError, as_json, checked, field
from patience.rules.shallow_json import parse_json
from patience.words import joined, say

PARAMETER = "receive"
EASY_TO_SCAN, FITS_A_CODE, LONGEST = 1500, 2700, 30_000  # characters
_FEW_RESULTS = 10  # which are worth a denser code
_MOST_RESULTS, _MOST_RECORDS, _MOST_UNPACKED = 60, 400, 2**18
_DAYS_IN_FULL = 62  # of earlier days, only the streaks are sent
_NAMES = NOTES + HOUSE_GAMES
_TO_URL, _FROM_URL = str.maketrans("+/", "-_", "="), str.maketrans("-_", "+/")


class Link(NamedTuple):
    text: str
    results: int
    has_days: bool
    has_game: bool


class Received(NamedTuple):
    contents: Contents
    origin: Origin | None  # of the game that was on the table, if this site has it
    line: str  # its listing's key, if it was begun


async def make_link(player: Player, on_table: Attempt) -> Link:
    """With as many results as leave it easy to scan."""
    await player.sync()
    days, game = _days(player), _game(player, on_table)
    packed = partial(_packed, player.records.get(_NAMES) or {}, days)
    if len(packed(game, [])) > LONGEST:
        game = {}
    keys = [listed.key.partition("#")[0] for listed in await history(player, limit=_MOST_RESULTS)]
    results = [_result(*pair) for pair in await _with_help(player, keys)]
    while results and len(packed(game, results)) > (
        EASY_TO_SCAN if len(results) > _FEW_RESULTS else FITS_A_CODE
    ):
        del results[max(len(results) * 9 // 10, len(results) - 3) :]
    return Link(packed(game, results), len(results), bool(days), bool(game))


def read_link(text: str) -> Received:
    """Changes nothing. Raises PatienceError for one that is cut, damaged or too long."""
    if len(text) > LONGEST:
        raise PatienceError(say("That link is too long to have come from Send to another device."))
    cut = say("That link is cut short or damaged. Send it again.")
    inflater = zlib.decompressobj()
    try:
        if not re.fullmatch(r"[\w-]+", text, re.ASCII):
            raise ValueError
        data = inflater.decompress(a2b_base64(text.translate(_FROM_URL) + "=="), _MOST_UNPACKED)
    except (ValueError, zlib.error):
        raise PatienceError(cut) from None
    try:
        message = checked(parse_json(data.decode(errors="replace") if inflater.eof else ""))
        listed = field(message, "records", list)
        if len(listed) > _MOST_RECORDS:
            raise PatienceError(cut)
        records = dict(map(checked_record, listed))
        origin = checked_origin(message["origin"]) if "origin" in message else None
        line = field(message, "line", str) if "line" in message else ""
    except StorageError:
        raise
    except PatienceError as error:
        raise PatienceError(joined(cut, error.words if inflater.eof else None)) from None
    return Received(Contents({}, records, []), origin, line)


def name_unknown_games(player: Player, received: Received) -> None:
    """Gives house games the sender's names before they are added. Known ones keep their own."""
    sent = received.contents.records.get(_NAMES, {}).get("notes", {})
    house_games({"notes": {key: sent[key] for key in sent.keys() - player.notes(HOUSE_GAMES)}})


def _packed(names: Record, days: list[Record], game: Record, results: list[Record]) -> str:
    records = [*days, *results, *game.get("records", ())]
    sent = {record.get("game") for record in (*records, game.get("origin", {}))}
    if notes := {key: note for key, note in names.get("notes", {}).items() if key in sent}:
        records.append({"key": _NAMES, "notes": notes})
    data = zlib.compress(as_json(game | {"version": 3, "records": records}).encode(), 9)
    return b2a_base64(data, newline=False).decode().translate(_TO_URL)


def _game(player: Player, attempt: Attempt) -> Record:
    """The game on the table, with any challenge, and the help that its cards have had."""
    origin, saves = attempt.origin, player.saves
    if not saves.may_save(attempt):
        return {}
    game: Record = {"origin": origin_fields(origin), "records": []}
    if helped := player.records.get(key := help_key(origin.game.family, origin.deal or 0)):
        game["records"].append(helped | {"key": key})
    if saves.is_stored(attempt):
        record = saves.record_of(attempt)
        game["records"].append(shortened(record) | {"key": attempt_key(record)})
        game["line"] = saves.key_of(attempt)
    return game


async def _with_help(player: Player, keys: list[str]) -> list[tuple[Record, Record | None]]:
    records = player.records
    stored = {} if records.archive_problem else await records.archive.get(keys)
    attempts = [attempt for key in keys if (attempt := records.get(key) or stored.get(key))]
    helped = await records.archive.get(map(help_key_of, attempts)) if stored else {}
    return [(attempt, helped.get(help_key_of(attempt))) for attempt in attempts]


def _result(attempt: Record, helped: Record | None) -> Record:
    """Without its moves. It is `partial`, so the whole record replaces it when that comes."""
    kept = ("game", "rules", "deal", "daily", "name")
    result: Record = {name: attempt[name] for name in kept if name in attempt}
    for name, end in (("win", judged_win(attempt, helped)), ("loss", attempt.get("loss"))):
        if end:
            result[name] = {key: it for key, it in end.items() if key != "line"} | {"partial": True}
    return result | {"key": "attempt/"}


def _days(player: Player) -> list[Record]:
    """The last two months of each game, and before that the current and the best streak."""
    by_game, today = player.dailies_won(), player.time.today()
    wanted = _streak_days(reduce(or_, by_game.values(), Days()), today)
    records = []
    for game, days in sorted(by_game.items(), key=lambda item: -len(item[1])):
        recent = {day for day in days if (today - day).days < _DAYS_IN_FULL}
        if sent := recent | wanted.intersection(days):
            wanted -= sent  # one win a day keeps a streak
            each = (Days(day.toordinal(), 1) for day in sent)
            records.append(reduce(or_, each).as_record() | {"key": DAYS + game.id})
    return records


def _streak_days(days: Days, today: date) -> set[date]:
    runs: list[list[date]] = []
    for day in days:
        if runs and (day - runs[-1][-1]).days == 1:
            runs[-1].append(day)
        else:
            runs.append([day])
    current = (day for run in runs if (today - run[-1]).days <= 1 for day in run)
    return {*current, *max(runs, key=len, default=[])}
