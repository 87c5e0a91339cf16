"""Makes games of a game file's keys: the rules, and how the site shows them."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from patience.errors import RulesError
from patience.games.grids import Plans, check_grid
from patience.games.groups import GROUPS
from patience.games.site_game import Rating, SiteGame
from patience.rules.namesakes import in_microsoft, in_pysol
from patience.rules.rule_table import DEFAULTS, Keys, choice, rules_from
from patience.rules.rules import check_number
from patience.words import Words, say, say_counted, verbatim

LONGEST_NAME, LONGEST_ID = 60, 200
# The texts of a shipped game that are in the catalogue, and their contexts there.
TRANSLATED = {"name": "game", "site.level": "level", "site.summary": "", "site.how_to": ""}

_ID = "[a-z0-9]+(?:-[a-z0-9]+)*"
_SWITCH = {False: False, True: True}
_SCORINGS = {name: name for name in ("standard", "vegas", "runs", "suits")}
_SITE: Keys = {
    **dict.fromkeys((*TRANSLATED, "site.id", "site.parent", "site.tuned_as"), ""),
    "site.group": "own",
    "site.rating": [],
    "site.screen_limit": 200_000,
    "site.offers_hint": True,
    "site.help_makes_practice": False,
    "site.offers_any_shuffle": False,
    "site.scorings": [],
    "site.numberings": [],
    "table.usual_depth": 0,
    "table.grids": [],
}
_TABLES = {key.partition(".")[0] for key in (*DEFAULTS, *_SITE) if "." in key} | {"levels"}


def levels_from(keys: Keys, family: str = "", *, is_shipped: bool = False) -> list[SiteGame]:
    """The file's game, and then one for each of its `levels`."""
    first: dict[str, Any] = {}
    levels: dict[str, dict[str, Any]] = {}
    for key, value in keys.items():
        if named := re.fullmatch(r"levels\.([^.]*)\.(.*)", key):
            levels.setdefault(named[1], {"site.id": named[1]})[named[2]] = value
        else:
            first[key] = value
    games = [game_from(first, family, is_shipped=is_shipped)]
    for changes in levels.values():
        games.append(game_from(first | changes, games[0].family, is_shipped=is_shipped))
    return games


def game_from(given: Keys, family: str = "", *, is_shipped: bool = False) -> SiteGame:
    """Raises RulesError, which names the key at fault."""
    keys = {**_SITE, **given}
    for table in _TABLES & given.keys():
        if keys.pop(table) != {}:
            raise RulesError(table, f"this is a table: write [{table}] above its keys.")
        if table == "stock":
            keys.setdefault("stock.onto", "waste")
    rules = rules_from({key: value for key, value in keys.items() if key not in _SITE})
    name = _text(keys, "name", LONGEST_NAME)
    if not name:
        raise RulesError("name", say("the game needs a name."))
    family = family or slug(name)
    game_id = _text(keys, "site.id", LONGEST_ID) or family
    if not re.fullmatch(_ID, game_id):
        raise RulesError("site.id", "use small letters, digits and hyphens.")

    def words(key: str, longest: int) -> Words | None:
        text = _text(keys, key, longest)
        if not text:
            return None
        return Words(text, {}, TRANSLATED[key]) if is_shipped else verbatim(text)

    level = words("site.level", LONGEST_NAME)
    if is_shipped and "suits" in given:
        level = say_counted("{count} suit", "{count} suits", given["suits"])
    depth = check_number("table.usual_depth", keys["table.usual_depth"], 0, 30)
    site = {
        "level": level or "",
        "summary": words("site.summary", 200),
        "how_to": words("site.how_to", 200),
        "plans": Plans(depth, tuple(_list(keys, "table.grids"))),
    }
    game = SiteGame(
        **vars(rules),
        **{setting: value for setting, value in site.items() if value is not None},
        id=game_id,
        family=family,
        is_shipped=is_shipped,
        title=words("name", LONGEST_NAME) if is_shipped else name,
        tuned_as=_text(keys, "site.tuned_as", LONGEST_NAME) or (family if is_shipped else ""),
        parent=_text(keys, "site.parent", LONGEST_NAME),
        group=choice(keys, "site.group", GROUPS),
        rating=_rating(keys),
        screen_limit=check_number("site.screen_limit", keys["site.screen_limit"], 1, 10**9),
        offers_hint=choice(keys, "site.offers_hint", _SWITCH),
        help_makes_practice=choice(keys, "site.help_makes_practice", _SWITCH),
        offers_any_shuffle=choice(keys, "site.offers_any_shuffle", _SWITCH),
        scorings=_several(keys, "site.scorings", _SCORINGS),
        numberings=_several(
            keys, "site.numberings", {"microsoft": in_microsoft, "pysol": in_pysol}
        ),
        site_keys={key: given[key] for key in _SITE if key in given} | {"site.id": game_id},
    )
    for grid in keys["table.grids"]:
        check_grid(game, grid)
    return game


def checked_name(name: object) -> str:
    """With its spaces tidied. Raises RulesError if it is not plain text, or is too long."""
    return _text({"name": name}, "name", LONGEST_NAME)


def slug(name: str) -> str:
    """An id made of a name."""
    words = re.findall("[a-z0-9]+", re.sub("['\u2019]", "", name.lower()))
    return "-".join(words) or "game"


def _text(keys: Keys, key: str, longest: int) -> str:
    text = " ".join(keys[key].split()) if isinstance(keys[key], str) else "\0"
    if len(text) > longest or re.search("[\0-\x1f\x7f-\x9f\ud800-\udfff]", text):
        raise RulesError(key, say("use plain text of up to {most} letters.", most=longest))
    return text


def _list(keys: Keys, key: str) -> list[Any]:
    if not isinstance(keys[key], list):
        raise RulesError(key, say("this must be a list, in square brackets."))
    return list(keys[key])


def _several(keys: Keys, key: str, choices: Mapping[str, object]) -> tuple[object, ...]:
    return tuple(choice({key: name}, key, choices) for name in _list(keys, key))


def _rating(keys: Keys) -> Rating | None:
    scores = _list(keys, "site.rating")
    if len(scores) not in (0, 2) or any(type(score) is not int for score in scores):
        raise RulesError("site.rating", "give two whole numbers.")
    return Rating(*scores) if scores else None
