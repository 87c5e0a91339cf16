"""The picker's rows: the player's favourites, and each main game with its relatives folded."""

from __future__ import annotations

from collections.abc import Sequence

import js

from patience.dealer.choices import Shelf
from patience.games import SiteGame
from patience.narration.levels import describe_level, level_rules
from patience.ui.dialogs.miniature import miniature
from patience.ui.platform.dom import Element, h, icon
from patience.words import Words, joined, listed, say, say_as, verbatim

_MOST_NAMED = 4  # under a heading; a player may keep any number of house games


def picture(game: SiteGame) -> Element:
    """The builder puts all artwork in one folder, named after its contents."""
    if not game.is_shipped:
        return miniature(game)
    app_icon = js.document.querySelector("link[rel=icon]").href
    url = js.URL.new(f"game-{game.family}.svg", app_icon).href
    return h("img.miniature", src=url, alt="", width=120, height=75)


def favourite_row(games: Sequence[SiteGame]) -> Element | None:
    if not games:
        return None
    buttons = (
        _choice(
            game, None, h("strong", icon("star-filled"), game.title), _level(game), kind="level"
        )
        for game in games
    )
    return h("div.favourites", *buttons, role="group", aria_label=say("Your favourites"))


def shelf_row(shelf: Shelf, usual: SiteGame, current: SiteGame, is_open: bool) -> Element:
    """A press on a main game opens `usual`, which is one of its levels."""
    families = shelf.families
    if shelf.heading:
        titles = listed(levels[0].title for levels in families[:_MOST_NAMED])
        about = h("small.summary" if usual.is_house else "small", titles)
        name = h("span", h("strong", shelf.heading), about)
        head = [fold_button(picture(shelf.games[0]), name, is_open=is_open, kind="game")]
    else:
        about = _level(usual) or h("small.summary", usual.summary)
        name = h("span", h("strong", usual.title), about)
        head = [_choice(usual, current, picture(usual), name, kind="game")]
        if len(shelf.games) > 1:
            more = say("More games like {game}", game=usual.title)
            head.append(fold_button(is_open=is_open, kind="more", label=more))
    folded, relatives = [], []
    for levels in families:
        is_main = not shelf.heading and levels[0].family == usual.family
        if len(levels) > 1:
            folded.append(h("div.levels", *(_level_choice(it, current, is_main) for it in levels)))
        elif not is_main:
            game = levels[0]
            name = h("strong", game.title)
            relatives.append(_choice(game, current, picture(game), name, kind="relative"))
    if relatives:
        folded.append(h("div.relatives", *relatives))
    return fold(head, folded, is_open)


def fold(head: Sequence[Element], folded: Sequence[Element], is_open: bool) -> Element:
    body = h("div.folded", *folded, hidden=not is_open) if folded else None
    return h("li.shelf", h("div.shelf-head", *head), body)


def fold_button(*content: Element, is_open: bool, kind: str, label: Words | None = None) -> Element:
    return h(
        f"button.{kind}",
        *content,
        icon("chevron-down"),
        type="button",
        aria_label=label,
        aria_expanded="true" if is_open else "false",
        data_action="unfold",
    )


def _level(game: SiteGame) -> Element | None:
    return h("small", describe_level(game)) if game.level else None


def _level_choice(game: SiteGame, current: SiteGame, is_under_its_name: bool) -> Element:
    no_hints = None if game.offers_hint else say_as("rule of a level", "no hints")
    rules = joined(level_rules(game), no_hints, between=", ")
    name = h("strong", verbatim(game.level) if is_under_its_name else game.words)
    title = h("span.unseen", game.title) if is_under_its_name else None
    return _choice(game, current, title, name, h("small", rules), kind="level")


def _choice(
    game: SiteGame, current: SiteGame | None, *content: Element | None, kind: str
) -> Element:
    return h(
        f"button.{kind}",
        *content,
        type="button",
        title=game.summary if kind == "relative" else None,
        aria_current="true" if game is current else None,
        data_action="choose-game",
        data_value=game.id,
    )
