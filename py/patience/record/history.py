"""Every game that has been begun, a page at a time."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from patience.errors import PatienceError
from patience.games import SiteGame
from patience.record.attempts import State, help_key_of, order_of, state_of
from patience.record.merging import ATTEMPTS, merge
from patience.record.player import Player
from patience.record.saves import Listed, game_of, listings
from patience.record.store import Record, StorageError

FINISHED: tuple[State, ...] = ("won", "lost")


async def history(
    player: Player,
    game: SiteGame | None = None,
    states: Sequence[State] = FINISHED,
    after: Listed | None = None,
    limit: int = 20,
) -> list[Listed]:
    """The latest `limit` attempts that come after that one, of one game or of all on offer."""
    records, order = player.records, after.order if after else ""
    ids = {game.id} if game else {each.id for each in games_played(player)}
    found = {key: it for key, it in records.unarchived().items() if key.startswith(ATTEMPTS)}
    helped: dict[str, Record] = {}
    with suppress(StorageError):
        places = [f"{name}/{state}/" for name in ids for state in states]
        # Any that have changed on the desk may drop out of the list.
        for key, text in await records.archive.database.listed(places, order, limit + len(found)):
            if stored := records.archive.parse(key, text):
                found[key] = merge(key, found.get(key), stored)
        helped = await records.archive.get(
            {help_key_of(it) for it in found.values() if "win" in it}
        )
    wanted = (it for it in found.values() if it["game"] in ids and state_of(it) in states)
    listed: list[Listed] = []
    for attempt in sorted((it for it in wanted if order_of(it) > order), key=order_of)[:limit]:
        with suppress(PatienceError):
            listed += listings(attempt, helped.get(key := help_key_of(attempt)) or records.get(key))
    return listed


def games_played(player: Player) -> list[SiteGame]:
    return list(filter(None, map(game_of, player.records.games())))


async def fetch(player: Player, key: str) -> Listed | None:
    """Brings a game to hand, so that it can be opened. `key` is a listing's or a result's."""
    records, name = player.records, key.partition("#")[0]
    records.keep_at_hand(name)
    with suppress(StorageError):
        records.bring(await records.archive.get([name]))
    record = records.get(name) or {}
    found = listings(record, records.get(help_key_of(record)))
    return min(found, key=lambda listed: listed.key != key, default=None)
