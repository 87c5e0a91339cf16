"""The winnable list that a site is built with: the one that came with it, or somebody's own."""

import json
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from patience.errors import PatienceError, quoted
from patience.games import GAMES, SiteGame
from patience.site.files import Files, compact_json, read_at_most
from patience.site.sources import source_root

_LARGEST = 20_000_000  # bytes, which every visitor would download
_ADVICE = "Give a winnable.json that `patience screen` wrote."


def winnable_list(own: Path | None, games: Sequence[SiteGame], beside: Path | None = None) -> bytes:
    """A game that is not in one's own list keeps the deals that it came with.

    A game file has none, but for those that were screened into data/ `beside` site.toml.
    """
    shipped = (source_root() / "data" / "winnable.json").read_bytes()
    listed, offered = json.loads(shipped), {game.id for game in games}
    if own is None and offered == listed["games"].keys():
        return shipped
    merged = listed["games"]
    if beside and (screened := beside / "data" / "winnable.json").exists():
        merged = _games_in(screened) | merged
    merged |= _games_in(own) if own else {}
    for game in games:
        if not game.is_shipped and merged.get(game.id, {}).get("rules") not in (
            None,
            game.rules_json,
        ):
            raise PatienceError(
                f"The deals of {game.id} were proved under other rules: screen it again."
            )
    listed["games"] = {game: entry for game, entry in merged.items() if game in offered}
    return compact_json(listed) + b"\n"


def deals_for_the_page(winnable: bytes) -> Files:
    """As play/deal_list.py reads it. The steps between deals compress far better than they do."""
    games = {}
    for game, entry in json.loads(winnable)["games"].items():
        lists = {"deals": entry["deals"], "fair": entry.get("fair", [])}
        steps = {
            name: [after - before for before, after in pairwise([0, *deals])]
            for name, deals in lists.items()
        }
        games[game] = {"ratings": entry["ratings"], "steps": steps}
    alone = {f"deals-{game}.json": compact_json({game: games[game]}) for game in games}
    return alone | {"deals.json": compact_json(games)}


def _games_in(path: Path) -> dict[str, object]:
    content = read_at_most(path, _LARGEST)
    try:
        listed = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise PatienceError(f"{path} is not JSON. {_ADVICE}") from error
    match listed:
        case {"version": 1, "games": dict(games)}:
            for game, entry in games.items():
                if game not in GAMES and not (isinstance(entry, dict) and "rules" in entry):
                    raise PatienceError(f"{path} lists {quoted(game)}, which is not a game.")
                if not _is_list_of_deals(entry):
                    raise PatienceError(f"The {game} deals in {path} are damaged. {_ADVICE}")
            return games
    raise PatienceError(f"{path} is not a winnable list. {_ADVICE}")


def _are_deals(value: object) -> bool:
    return isinstance(value, list) and all(type(deal) is int and deal > 0 for deal in value)


def _is_list_of_deals(entry: object) -> bool:
    match entry:
        case {
            "deals": list(deals),
            "ratings": str(ratings),
            "screened": int(),
            "limit": int(),
            **more,
        }:
            are_numbers = _are_deals(deals) and _are_deals(more.get("fair", []))
            return are_numbers and len(deals) == len(ratings) > 0 and set(ratings) <= set("1234")
    return False
