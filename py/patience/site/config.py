"""site.toml: what an owner may choose of a site. docs/hosting.md describes it."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Collection
from difflib import get_close_matches
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlsplit

from patience.errors import PatienceError, quoted
from patience.games import EVERY_GAME, SiteGame
from patience.site.files import read_at_most
from patience.site.logo import Logo, read_logo
from patience.storage.settings import CHOICES

USUAL_NAME, USUAL_TABLE = "Patience", CHOICES["table"][0]

_LARGEST_FILE = 64_000
_LONGEST_NAME, _LONGEST_URL = 200, 1000
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]+")


class Site(NamedTuple):
    """Its fields are the file's keys."""

    name: str = USUAL_NAME
    url: str | None = None  # ends in a slash
    games: tuple[SiteGame, ...] = tuple(EVERY_GAME.values())
    languages: tuple[str, ...] | None = None  # None is all that there are
    logo: Logo | None = None
    table: str = USUAL_TABLE

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys(game.family for game in self.games))


def read_config(path: Path, languages: Collection[str]) -> Site:
    """`languages` are those that there are words for."""
    readers: dict[str, Callable[[object], object]] = {
        "name": _name,
        "url": _url,
        "games": lambda value: tuple(EVERY_GAME[name] for name in _some_of(value, EVERY_GAME)),
        "languages": lambda value: _some_of(value, languages),
        "logo": lambda value: read_logo(path.parent / _text(value, "logo.svg")),
        "table": lambda value: _one_of(value, CHOICES["table"]),
    }
    chosen: dict[str, Any] = {}
    for key, value in _parsed(path).items():
        if key not in readers:
            raise PatienceError(f"{path}: {quoted(key)} is not a key. {_choices(key, readers)}")
        try:
            chosen[key] = readers[key](value)
        except PatienceError as error:
            raise PatienceError(f"{path}: {key}: {error}") from error
    return Site(**chosen)


def _parsed(path: Path) -> dict[str, object]:
    try:
        text = read_at_most(path, _LARGEST_FILE).decode("utf-8-sig")
    except UnicodeError as error:
        raise PatienceError(f"{path} is not UTF-8 text: save it as that.") from error
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise PatienceError(f"{path} is not TOML{_near(text, str(error))}: {error}.") from error


def _near(text: str, complaint: str) -> str:
    """The key last begun where the parser gave up, as its own message names none."""
    line = re.search(r"at line (\d+)", complaint)
    read = "\n".join(text.split("\n")[: int(line[1]) if line else None])
    keys = re.findall(r"^[ \t]*([A-Za-z_]\w*)", read, re.MULTILINE)
    return f" at {quoted(keys[-1])}" if keys else ""


def _text(value: object, example: str) -> str:
    if not isinstance(value, str) or not value.strip():
        raise PatienceError(f'give text in quotes, such as "{example}".')
    if _CONTROL.search(value):
        raise PatienceError("it must be one line, with no control characters.")
    return value.strip()


def _name(value: object) -> str:
    name = _text(value, "Our Cards")
    if len(name) > _LONGEST_NAME:
        raise PatienceError(f"it may have at most {_LONGEST_NAME} characters.")
    return name


def _url(value: object) -> str:
    """In ASCII, as a sitemap must have it."""
    example = "https://example.org/cards/"
    text = _text(value, example)
    wrong = PatienceError(f'give the whole address of the site\'s folder, such as "{example}".')
    try:
        parts = urlsplit(text)
        host, port = (parts.hostname or "").encode("idna").decode(), parts.port
    except ValueError as error:
        raise wrong from error
    is_folder = not ({"?", "#"} & set(text) or parts.path.endswith(".html"))
    is_host = "@" not in parts.netloc and _HOST.fullmatch(host)
    if parts.scheme not in ("http", "https") or not is_host or not is_folder:
        raise wrong
    host = f"[{host}]" if ":" in host else host
    path = quote(re.sub(r"%(?![0-9A-Fa-f]{2})", "%25", parts.path), safe="/%:@!$&'()*+,;=")
    url = f"{parts.scheme}://{host}{f':{port}' if port else ''}{path.rstrip('/')}/"
    if len(url) > _LONGEST_URL:
        raise PatienceError(f"it may have at most {_LONGEST_URL} characters.")
    return url


def _one_of(value: object, choices: Collection[str]) -> str:
    text = _text(value, next(iter(choices)))
    if text not in choices:
        raise PatienceError(f"there is no {quoted(text)}. {_choices(text, choices)}")
    return text


def _some_of(value: object, choices: Collection[str]) -> tuple[str, ...]:
    if not isinstance(value, list) or not value:
        raise PatienceError(f'give a list of at least one, such as ["{next(iter(choices))}"].')
    return tuple(dict.fromkeys(_one_of(item, choices) for item in value))


def _choices(given: str, choices: Collection[str]) -> str:
    close = get_close_matches(given.lower()[:40], list(choices), 1)
    guess = f"Did you mean {close[0]}? " if close else ""
    return f"{guess}Choose from: {', '.join(choices)}."
