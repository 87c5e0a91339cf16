"""The house games that a player has: their names, and which of them the picker lists."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from patience.errors import PatienceError
from patience.games import GAMES, SiteGame, get_game
from patience.games.house import PREFIX, name_game
from patience.record.store import Record
from patience.words import joined, verbatim

HOUSE_GAMES = "house-games"  # a kind of note, by id


def house_games(record: Record) -> dict[SiteGame, bool]:
    """Each under the name that the player gave it, and whether it is kept. The oldest is first.

    One that was removed stays here, as its games are still in History and Statistics.
    """
    games = {}
    notes = record.get("notes", {}).items()
    for game_id, (_, note) in sorted(notes, key=lambda item: (item[1][0], item[0])):
        if game_id.startswith(PREFIX) and isinstance(note, dict):
            with suppress(PatienceError):
                game = get_game(game_id)
                games[game] = note.get("kept") is True
                name_game(game, note.get("name", ""))
    if games:
        _tell_apart(sorted(games, key=lambda game: not games[game]))
    return games


def _tell_apart(games: Iterable[SiteGame]) -> None:
    """Numbers each title that one of the site's games has, or an earlier one of these."""
    taken = Counter({str(game.title) for game in GAMES.values()})
    for game in games:
        taken[title := str(game.title)] += 1
        if taken[title] > 1:
            game.title = joined(verbatim(game.title), verbatim(f"({taken[title]})"))
