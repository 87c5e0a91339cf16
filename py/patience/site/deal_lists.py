"""The winnable list that a site is built with: the one that came with it, or somebody's own."""

import json
from pathlib import Path

from patience.errors import PatienceError, quoted
from patience.games import GAMES
from patience.site.files import compact_json
from patience.site.sources import source_root

_LARGEST = 20_000_000  # bytes, which every visitor would download
_ADVICE = "Give a winnable.json that `patience screen` wrote."


def winnable_list(own: Path | None) -> bytes:
    """A game that is not in one's own list keeps the deals that it came with."""
    shipped = (source_root() / "data" / "winnable.json").read_bytes()
    if own is None:
        return shipped
    merged = json.loads(shipped)
    merged["games"] |= _games_in(own)
    return compact_json(merged) + b"\n"


def _games_in(path: Path) -> dict[str, object]:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST + 1)
    except OSError as error:
        raise PatienceError(f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > _LARGEST:
        raise PatienceError(f"{path} is too large: a list holds at most {_LARGEST:,} bytes.")
    try:
        listed = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise PatienceError(f"{path} is not JSON. {_ADVICE}") from error
    match listed:
        case {"version": 1, "games": dict(games)}:
            for game, entry in games.items():
                if game not in GAMES:
                    raise PatienceError(f"{path} lists {quoted(game)}, which is not a game.")
                if not _is_list_of_deals(entry):
                    raise PatienceError(f"The {game} deals in {path} are damaged. {_ADVICE}")
            return games
    raise PatienceError(f"{path} is not a winnable list. {_ADVICE}")


def _is_list_of_deals(entry: object) -> bool:
    match entry:
        case {"deals": list(deals), "ratings": str(ratings), "screened": int(), "limit": int()}:
            are_numbers = all(type(deal) is int and deal > 0 for deal in deals)
            return are_numbers and len(deals) == len(ratings) > 0 and set(ratings) <= set("123")
    return False
