"""The lessons and puzzles of the games that a site offers."""

import json
from collections.abc import Iterable

from patience.games import Game
from patience.site.files import compact_json


def exercises_of(games: Iterable[Game], exercises: bytes) -> bytes:
    listed, offered = json.loads(exercises), {game.id for game in games}
    listed["games"] = {game: entry for game, entry in listed["games"].items() if game in offered}
    return compact_json(listed)


def lessons_in(exercises: bytes) -> set[tuple[str, str]]:
    """Each one's game and id."""
    games = json.loads(exercises)["games"]
    return {(game, each["lesson"]) for game in games for each in games[game].get("lessons", ())}
