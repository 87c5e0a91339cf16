"""The page's address: reading the game that it names, and writing one for a game."""

from __future__ import annotations

from collections.abc import Collection

import js
from pyodide.ffi import JsException

from patience.errors import PatienceError
from patience.games import GAMES, SiteGame
from patience.play.challenge import Challenge
from patience.play.origin import Origin
from patience.table.table import Permissions
from patience.ui.platform.dom import Timer, by_id, js_value, set_attribute
from patience.ui.platform.runtime import site_name, site_url
from patience.words import say
from patience.words.language import spoken

_LONGEST_QUERY = 1000  # hosts refuse long queries, but never see what follows the #
_LONGEST_ADDRESS = 400_000  # room for 10,000 moves and a 64 KB layout, all escaped


def read_parameters() -> dict[str, str]:
    """What follows # overrides the query; if it names a game, the query's game is dropped whole.

    A game's own page names that game.
    """
    query, fragment = _parse(js.location.search[1:]), _parse(js.location.hash[1:])
    implied = {"game": game} if (game := _game_in_path()) else {}
    return fragment if "game" in fragment else implied | query | fragment


def link_to(origin: Origin) -> str:
    return link_with(origin.parameters())


def link_with(parameters: dict[str, str]) -> str:
    return site_url() + _format(parameters)


def guide_url(game: SiteGame) -> str:
    """Empty for a game that has no guide. House rules have none, whatever their family has."""
    if game.is_house or not js.patienceRuntime.site.guides.includes(game.family):
        return ""
    code = spoken().code
    return f"{site_url()}guides/{'' if code == 'en' else f'{code}/'}{game.family}.html"


def rules_link(game: SiteGame) -> dict[str, str | None]:
    """The attributes of a link to its guide, or else to the rules as the help sheet has them."""
    guide = guide_url(game)
    return {"href": guide or "#", "target": "_blank", "data_action": None if guide else "help"}


def has_own_title(game: SiteGame) -> bool:
    """Whether this is the solver's page, or that game's page and it has shown no other."""
    is_unchanged = by_id("heading").hasAttribute("data-per-page")
    return bool(_root("page") and _root("game") in ("", game.id) and is_unchanged)


def asks_for_solver() -> bool:
    """Whether this is the solver's page, before it has been given a game."""
    return _root("page") == "solver/" and not _read("game")


def read_themes() -> list[str]:
    return _read("theme").split()


def drop_themes(names: Collection[str]) -> None:
    themes = read_themes()
    if (kept := [name for name in themes if name not in names]) != themes:
        _rewrite(read_parameters() | {"theme": " ".join(kept)})


def read_received() -> str:
    """What Send to another device has put in the address."""
    return _read("receive")


def read_language() -> str:
    return _read("lang") or _root("edition")


def drop_language() -> None:
    if read_language():
        js.document.documentElement.removeAttribute("data-edition")
        _rewrite(read_parameters() | {"lang": ""})


class Follower:
    """Keeps the address on the game that is on the table."""

    def __init__(self) -> None:
        self._parameters: dict[str, str] = {}
        self._retry = Timer(self._write)

    def follow(self, origin: Origin, permissions: Permissions, challenge: Challenge | None) -> None:
        self._parameters = origin.parameters() | permissions.parameters()
        self._parameters |= challenge.parameters() if challenge else {}
        self._write()

    def _write(self) -> None:
        try:
            _rewrite(self._parameters | {name: _read(name) for name in ("theme", "lang")})
        except JsException:
            self._retry.start(5000)  # browsers ration address changes


def _rewrite(parameters: dict[str, str]) -> None:
    given = {name: value for name, value in parameters.items() if value}
    ending, game = _format(given), given.get("game", "")
    edition, page = _root("edition"), _game_in_path() or _root("page")
    if _root("game") and game:
        _note_game_on_table(game)
        if game in GAMES:
            page = game
        if game == page and ending.startswith("?"):
            del given["game"]
            ending = _format(given) if given else ""
    path = site_url() + "".join(f"{part.rstrip('/')}/" for part in (edition, page) if part)
    if str(js.location.href).startswith(f"{path}index.html"):
        path += "index.html"  # some hosts serve no folder
    js.history.replaceState(None, "", path + ending)


def _note_game_on_table(game: str) -> None:
    """A game's page puts its rules and its heading away for another game."""
    is_elsewhere = game != _root("game")
    set_attribute(js.document.documentElement, "data-elsewhere", is_elsewhere)
    if is_elsewhere:
        by_id("heading").textContent = site_name()
        by_id("heading").removeAttribute("data-per-page")


def _game_in_path() -> str:
    """The id in `ID/` or `LANGUAGE/ID/`, or "" on another page."""
    return str(js.location.pathname).split("/")[-2] if _root("game") else ""


def _root(name: str) -> str:
    """What the builder says of this page, in an attribute of its root."""
    return str(js.document.documentElement.getAttribute(f"data-{name}") or "")


def _read(name: str) -> str:
    texts = (js.location.hash[1:], js.location.search[1:])
    return next(filter(None, (js.URLSearchParams.new(text).get(name) for text in texts)), "")


def _parse(text: str) -> dict[str, str]:
    if len(text) > _LONGEST_ADDRESS:
        raise PatienceError(say("This address is too long: a link holds at most 10,000 moves."))
    return dict(js.Array.from_(js.URLSearchParams.new(text)).to_py())


def _format(parameters: dict[str, str]) -> str:
    text = str(js.URLSearchParams.new(js_value(parameters)).toString()).replace("%2C", ",")
    return ("#" if len(text) > _LONGEST_QUERY else "?") + text
