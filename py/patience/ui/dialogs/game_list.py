"""The picker's list: the games played lately, and then every game under its heading."""

from __future__ import annotations

from itertools import groupby

import js

from patience.games import GAMES, SiteGame, grouped
from patience.narration.levels import describe_level
from patience.record.player import Player
from patience.ui.dialogs.controls import button
from patience.ui.platform.dom import Element, h
from patience.words import joined, listed, say, say_as, verbatim

_MOST_RECENT = 4


def game_list(player: Player, current: SiteGame) -> list[Element]:
    sections = _recent(player, current)
    for group, games in grouped(GAMES.values()).items():
        families = (list(levels) for _, levels in groupby(games, lambda game: game.family))
        sections += [
            h("div", h("h3", group.name), h("p.note", group.advice)),
            h("ul.games", *(_family(levels, current) for levels in families)),
        ]
    return sections


def picture(game: SiteGame) -> Element:
    """The builder puts all artwork in one folder, named after its contents."""
    app_icon = js.document.querySelector("link[rel=icon]").href
    url = js.URL.new(f"game-{game.family}.svg", app_icon).href
    return h("img.miniature", src=url, alt="", width=120, height=75)


def _recent(player: Player, current: SiteGame) -> list[Element]:
    played = dict.fromkeys(listed.origin.game for listed in player.recent())
    others = [game for game in played if game is not current and game.id in GAMES][:_MOST_RECENT]
    buttons = [
        button(
            game.words,
            "choose-game",
            game.id,
            kind="button.small",
            aria_label=say("Back to {game}", game=game),
        )
        for game in others
    ]
    heading = h("h3", say_as("group of games", "Played lately"))
    return [heading, h("div.levels", *buttons)] if buttons else []


def _family(levels: list[SiteGame], current: SiteGame) -> Element:
    first = levels[0]
    about = f"about-{first.family}"
    words = h("span", h("strong", first.title), h("small", first.summary, id=about))
    card = h("div.game", picture(first), words)
    if first.level:
        return h("li.family", card, h("div.levels", *(_level(game, current) for game in levels)))
    whole_card = h(
        "button",
        type="button",
        data_action="choose-game",
        data_value=first.id,
        aria_label=say("Play {game}", game=first),
        aria_describedby=about,
        aria_current="true" if first is current else None,
    )
    return h("li", card, whole_card)


def _level(game: SiteGame, current: SiteGame) -> Element:
    no_hints = None if game.offers_hint else say_as("rule of a level", "no hints")
    level = listed(filter(None, (describe_level(game), no_hints)))
    return button(
        level,
        "choose-game",
        game.id,
        kind="button.small",
        aria_label=joined(verbatim(game.title), level, between=", "),
        aria_current="true" if game is current else None,
    )
