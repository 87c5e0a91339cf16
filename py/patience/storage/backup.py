"""Export and import of everything that a player has stored, as one file."""

from __future__ import annotations

from typing import NamedTuple

from patience.errors import PatienceError
from patience.games import EVERY_GAME, GAMES
from patience.storage.export_format import Contents, format_export, parse_export
from patience.storage.ledger import Ledger
from patience.storage.pages import PAGES, encode_page, page_json, paginated
from patience.storage.result_format import Identity, Result, in_order
from patience.storage.results import Results
from patience.storage.save_merging import merge_saves
from patience.storage.saves import SAVES, replayed
from patience.storage.settings import SETTINGS, decode_settings, encode_settings
from patience.storage.solved import SOLVED, decode_solved, encode_solved
from patience.storage.store import ASIDE, Decoder, Record, StorageError, Store, format_record
from patience.storage.version_1 import RESULTS, decode_loose
from patience.words import say

_MOST_MEGABYTES = 32
MAX_IMPORT_BYTES = _MOST_MEGABYTES * 1024 * 1024


class Imported(NamedTuple):
    """How many records were new here."""

    results: int
    saves: int


def export_all(
    store: Store, results: Results, settings: Record, saves: list[Record], solved: frozenset[str]
) -> str:
    """`settings` and `saves` are those that storage has not taken."""
    by_game = results.ask_each(EVERY_GAME.values(), Ledger.results)
    stored_saves = store.read_all(SAVES, replayed)
    contents = Contents(
        (store.read(SETTINGS, decode_settings) or {}) | settings,
        [result for listed in by_game.values() for result in listed],
        [*saves, *stored_saves.values()],
        solved,
    )
    for key in store.keys(RESULTS):
        _is_readable(store, key)  # so that damage is set aside before the keys are listed
    unreadable = {
        key: store.storage.get(key)
        for key in store.keys((ASIDE, RESULTS, SAVES, SETTINGS, SOLVED))
        if key not in stored_saves and not _is_readable(store, key)
    }
    return format_export(contents, unreadable)


def check_size(size: int) -> None:
    if size > MAX_IMPORT_BYTES:
        raise PatienceError(
            say("That file is over {size} MB, the limit for an import.", size=_MOST_MEGABYTES)
        )


def import_all(store: Store, results: Results, text: str) -> Imported:
    """Merges an export with what is stored. If it raises PatienceError, nothing has changed."""
    check_size(len(text))
    check_size(len(text.encode(errors="replace")))
    contents = parse_export(text.removeprefix("\ufeff"))
    new = _new_results(results, contents.results)
    saves = merge_saves(store, contents.saves)
    writes = dict(encode_page(part) for listed in new for part in paginated(listed)) | saves.writes
    settings = (store.read_to_replace(SETTINGS, decode_settings) or {}) | contents.settings
    writes[SETTINGS] = format_record(encode_settings(settings))
    if contents.solved:
        solved = contents.solved.union(store.read_to_replace(SOLVED, decode_solved) or ())
        writes[SOLVED] = format_record(encode_solved(solved))
    _write_all_or_none(store, writes)
    for key in saves.outdated:
        store.storage.remove(key)
    results.ask_each(GAMES.values(), lambda _: None)  # counts now, while the player expects a wait
    return Imported(sum(map(len, new)), saves.news)


def _is_readable(store: Store, key: str) -> bool:
    decoders: dict[str, Decoder[object]] = {
        PAGES: page_json,
        RESULTS: decode_loose,
        SETTINGS: decode_settings,
        SOLVED: decode_solved,
    }
    decode = next((decode for start, decode in decoders.items() if key.startswith(start)), None)
    return decode is not None and store.read(key, decode) is not None


def _new_results(results: Results, incoming: list[Result]) -> list[list[Result]]:
    """For each game, in order."""
    by_game: dict[str, list[Result]] = {}
    for result in incoming:
        by_game.setdefault(result.game, []).append(result)
    new = []
    for game_id, listed in by_game.items():
        known = {result.identity: result for result in results.of(EVERY_GAME[game_id])}
        changes: dict[Identity, Result] = {}
        for result in listed:
            if result.replaces(known.get(identity := result.identity)):
                known[identity] = changes[identity] = result
        new.append(sorted(changes.values(), key=in_order))
    return new


def _write_all_or_none(store: Store, writes: dict[str, str]) -> None:
    before: dict[str, str | None] = {}
    try:
        for key, text in writes.items():
            replaced = store.storage.get(key)
            store.storage.set(key, text)
            before[key] = replaced
    except StorageError:
        for key, replaced in reversed(before.items()):
            if replaced is None:
                store.storage.remove(key)
            else:
                store.storage.set(key, replaced)
        raise
