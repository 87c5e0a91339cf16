"""The page's address: reading the game that it names, and writing one for a game."""

from __future__ import annotations

import js

from patience.errors import PatienceError
from patience.play.origin import Origin
from patience.ui.platform.dom import js_value
from patience.ui.platform.runtime import site_url

_LONGEST_QUERY = 1000  # hosts refuse long queries, but never see what follows the #
_LONGEST_ADDRESS = 400_000  # room for 10,000 moves and a 64 KB layout, all escaped


def read_parameters() -> dict[str, str]:
    """What follows # overrides the query; if it names a game, the query's game is dropped whole."""
    query, fragment = _parse(js.location.search[1:]), _parse(js.location.hash[1:])
    return fragment if "game" in fragment else query | fragment


def link_to(origin: Origin) -> str:
    return site_url() + _format(origin.parameters())


def follow(origin: Origin) -> None:
    """Rewrites the address for the game on the table."""
    theme = read_theme()
    ending = _format(origin.parameters() | ({"theme": theme} if theme else {}))
    js.history.replaceState(None, "", js.location.pathname + ending)


def read_theme() -> str:
    texts = (js.location.hash[1:], js.location.search[1:])
    return next(filter(None, (js.URLSearchParams.new(text).get("theme") for text in texts)), "")


def _parse(text: str) -> dict[str, str]:
    if len(text) > _LONGEST_ADDRESS:
        raise PatienceError("This address is too long: a link holds at most 10,000 moves.")
    return dict(js.Array.from_(js.URLSearchParams.new(text)).to_py())


def _format(parameters: dict[str, str]) -> str:
    text = str(js.URLSearchParams.new(js_value(parameters)).toString()).replace("%2C", ",")
    return ("#" if len(text) > _LONGEST_QUERY else "?") + text
