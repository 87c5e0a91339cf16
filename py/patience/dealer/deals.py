"""Which deal the player is given."""

from __future__ import annotations

from collections.abc import Container

from patience.games import GAMES, SiteGame
from patience.play.attempt import Attempt
from patience.play.origin import Origin
from patience.play.survey import NoDealYetError
from patience.record.player import Player
from patience.record.settings import Settings
from patience.rules.shuffle import LAST_DEAL

_RATINGS = {"gentle": 1, "tricky": 2, "tough": 3}
_FIRST_WINS, _FIRST_GAMES = 3, 10  # either ends a gentle start


def last_attempt(player: Player, game: SiteGame | None = None) -> Attempt:
    """Where the player left off, in one game or in any; or else a new deal."""
    last = player.last.bookmark(game)
    if last and not (attempt := player.attempt_at(last.origin)).is_won:
        return attempt
    game = last.origin.game if last else game or next(iter(GAMES.values()))
    return player.attempt_at(new_deal(player, game))


def deal_kind(player: Player, game: SiteGame) -> str:
    """The kind that the next deal will be, one of `deal_kinds`."""
    settings = player.settings
    kind = settings["deal_kind"] or _kind_chosen_before(settings)
    return kind if kind in deal_kinds(player, game) else "winnable"


def deal_kinds(player: Player, game: SiteGame) -> list[str]:
    """Those that a game offers. "" is the gentle start of a newcomer to it."""
    is_rated = game.rating is not None and player.deals.has_list(game)
    is_offered = {
        "": is_rated and _is_newcomer(player, game),
        "winnable": True,
        **dict.fromkeys(_RATINGS, is_rated),
        "fair": bool(player.deals.fair_deals(game)),
        "any": game.offers_any_shuffle,
    }
    return [kind for kind in is_offered if is_offered[kind]]


def new_deal(player: Player, game: SiteGame, other_than: int | str = 0) -> Origin:
    """One of the kind that the player chose, and if possible new to them at every level."""
    deals, kind = player.deals, deal_kind(player, game)
    if kind == "any":
        return Origin(game, player.random.randint(1, LAST_DEAL))
    if not deals.has_list(game):
        if unplayed := deals.survey(game).unplayed:
            return Origin(game, unplayed.pop())
        raise NoDealYetError(game)
    played = player.figures(_levels(game)).values()
    begun = {listed.origin.deal for listed in player.recent([game])}
    avoided: list[Container[object]] = [{other_than}, begun, *played]
    if kind in ("", "fair") and (fair := deals.fair_deals(game)):
        avoided.insert(0, set(deals.deals(game)) - fair)
    return Origin(
        game, deals.pick(game, player.random, _RATINGS.get(kind or "gentle", 0), *avoided)
    )


def _levels(game: SiteGame) -> list[SiteGame]:
    return [game, *(it for it in GAMES.values() if it.family == game.family and it != game)]


def _is_newcomer(player: Player, game: SiteGame) -> bool:
    records = [player.statistics(level) for level in _levels(game)]
    won, played = sum(it.won for it in records), sum(it.played for it in records)
    return won < _FIRST_WINS and played < _FIRST_GAMES


def _kind_chosen_before(settings: Settings) -> str:
    """By the three settings that released versions stored for this."""
    if settings.is_on("any_shuffle"):
        return "any"
    if settings.is_on("fair_deals"):
        return "fair"
    return ("", *_RATINGS)[int(settings["rating"])]
