"""Which games are put before the player first, and which are folded under them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from patience.games import GAMES, SiteGame
from patience.games.groups import GROUPS
from patience.record.player import Player
from patience.words import Words

_RECENT, _WORTH_A_RECENT_GAME = 20, 5


class Shelf(NamedTuple):
    """A game with its levels and relatives, or else the games under one heading."""

    games: list[SiteGame]
    heading: Words | None = None

    @property
    def families(self) -> list[list[SiteGame]]:
        levels: dict[str, list[SiteGame]] = {}
        for game in self.games:
            levels.setdefault(game.id if game.is_house else game.family, []).append(game)
        return list(levels.values())


def shelves(games: Iterable[SiteGame]) -> list[Shelf]:
    """Each game is on one. A relative whose parent is not there has a shelf of its own."""
    games = list(games)
    parents = {game.family for game in games if not (game.parent or game.is_house)}
    own: dict[str, list[SiteGame]] = {}
    grouped: dict[Words, list[SiteGame]] = {group: [] for group in GROUPS.values() if group}
    for game in games:
        if game.group and not game.parent:
            grouped[game.group].append(game)
        elif game.parent not in parents:
            own.setdefault(game.family, []).append(game)
    for members in (*own.values(), *grouped.values()):
        families = {game.family for game in members if not game.is_house} & parents
        members += [game for game in games if game.parent in families]
    headed = [Shelf(members, group) for group, members in grouped.items() if members]
    return [
        *map(Shelf, own.values()),
        *(shelf if len(shelf.families) > 1 else Shelf(shelf.games) for shelf in headed),
    ]


def favourites(player: Player) -> list[SiteGame]:
    """The games that have been played, the most played first. Recent games count for more."""
    counts = Counter({game: it.played for game, it in player.overview().items()})
    for listed in player.recent()[:_RECENT]:
        counts[listed.origin.game] += _WORTH_A_RECENT_GAME
    on_offer = offered(player)
    return [game for game, count in counts.most_common() if count and game in on_offer]


def offered(player: Player) -> list[SiteGame]:
    """The site's games, and the house games that the player keeps."""
    return [*GAMES.values(), *(game for game, is_kept in player.house_games().items() if is_kept)]
