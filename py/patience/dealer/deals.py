"""Which deal the player is given."""

from __future__ import annotations

from collections.abc import Container

from patience.games import GAMES, SiteGame
from patience.play.attempt import Attempt
from patience.play.origin import Origin
from patience.record.player import Player
from patience.rules.shuffle import LAST_DEAL


def last_attempt(player: Player, game: SiteGame | None = None) -> Attempt:
    """Where the player left off, in one game or in any; or else a new deal."""
    last = player.last.bookmark(game)
    if last and not (attempt := player.attempt_at(last.origin)).is_won:
        return attempt
    game = last.origin.game if last else game or next(iter(GAMES.values()))
    return player.attempt_at(new_deal(player, game))


def new_deal(player: Player, game: SiteGame, other_than: int | str = 0) -> Origin:
    """One of the kind that the player chose, and if possible new to them at every level."""
    settings, deals = player.settings, player.deals
    if game.offers_any_shuffle and settings.is_on("any_shuffle"):
        return Origin(game, player.random.randint(1, LAST_DEAL))
    others = [other for other in GAMES.values() if other.family == game.family and other != game]
    played = player.figures([game, *others]).values()
    begun = {listed.origin.deal for listed in player.recent([game])}
    avoided: list[Container[object]] = [{other_than}, begun, *played]
    if settings.is_on("fair_deals") and (fair := deals.fair_deals(game)):
        avoided.insert(0, set(deals.deals(game)) - fair)
    return Origin(game, deals.pick(game, player.random, int(settings["rating"]), *avoided))
