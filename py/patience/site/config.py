"""site.toml: what an owner may choose of a site. docs/hosting.md describes it."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Callable, Collection
from difflib import get_close_matches
from operator import mul
from pathlib import Path
from posixpath import normpath
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit

from patience.errors import PatienceError, quoted
from patience.games import EVERY_GAME, SiteGame
from patience.games.files import read_levels
from patience.record.settings import CHOICES
from patience.site.files import read_at_most
from patience.site.logo import Logo, read_logo

USUAL_NAME, USUAL_TABLE = "Patience", CHOICES["table"][0]

_LARGEST_FILE, _LARGEST_STYLE = 64_000, 1_000_000
_LONGEST_NAME, _LONGEST_DESCRIPTION, _LONGEST_URL = 200, 500, 1000
_LIGHTEST_FELT = 0.118  # the relative luminance on which our palest text has a contrast of 4.5
_STYLE_FILE = re.compile(rb"""url\(\s*["']?(?![a-z][a-z0-9+.-]*:|[/#"'\s])([^"')?#]+)""", re.I)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_HOST = re.compile(r"[a-z0-9_-]+(\.[a-z0-9_-]+)*|[0-9a-f:]+")


class OwnPage(NamedTuple):
    name: str  # of its file, without .html
    title: str
    paragraphs: tuple[str, ...]


class Site(NamedTuple):
    """Its fields are the file's keys."""

    name: str = USUAL_NAME
    url: str | None = None  # ends in a slash
    games: tuple[SiteGame, ...] = tuple(EVERY_GAME.values())
    languages: tuple[str, ...] | None = None  # None is all that there are
    logo: Logo | None = None
    table: str = USUAL_TABLE
    felt: str | None = None  # as #rrggbb
    description: str = ""
    style: tuple[tuple[str, bytes], ...] = ()  # style.css and the files that it names
    head: str = ""
    footer: str = ""
    pages: tuple[OwnPage, ...] = ()

    @property
    def adds_nothing(self) -> bool:
        """Whether we can vouch that it has no ads or tracking."""
        return not (self.style or self.head or self.footer or self.pages)

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys(game.family for game in self.games))


def read_config(path: Path, languages: Collection[str]) -> Site:
    """`languages` are those that there are words for."""
    readers: dict[str, Callable[[object], object]] = {
        "name": lambda value: _text(value, "Our Cards", _LONGEST_NAME),
        "description": lambda value: _text(value, "Solitaire for all", _LONGEST_DESCRIPTION),
        "url": _url,
        "games": lambda value: _games(value, path.parent),
        "languages": lambda value: _some_of(value, languages),
        "logo": lambda value: read_logo(path.parent / _text(value, "logo.svg")),
        "table": lambda value: _one_of(value, CHOICES["table"]),
        "felt": _felt,
        "style": lambda value: _style(path.parent / _text(value, "site.css")),
        "head": _lines,
        "footer": _lines,
        "pages": _pages,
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


def _text(value: object, example: str, longest: int = _LONGEST_URL) -> str:
    if not isinstance(value, str) or not value.strip():
        raise PatienceError(f'give text in quotes, such as "{example}".')
    if _CONTROL.search(value):
        raise PatienceError("it must be one line, with no control characters.")
    if len(value.strip()) > longest:
        raise PatienceError(f"it may have at most {longest} characters.")
    return value.strip()


def _lines(value: object) -> str:
    if not isinstance(value, str) or _CONTROL.search(re.sub(r"[\t\r\n]", "", value)):
        raise PatienceError("give text in quotes, with no control characters.")
    return value.strip()


def darker(colour: str, share: float) -> str:
    return "#" + bytes(int(part * share) for part in bytes.fromhex(colour[1:])).hex()


def _games(value: object, folder: Path) -> tuple[SiteGame, ...]:
    """Each is an id, or the path of a game file."""
    if not isinstance(value, list) or not value:
        raise PatienceError(f'give a list of at least one, such as ["{next(iter(EVERY_GAME))}"].')
    games: dict[str, SiteGame] = {}
    for name in (_text(item, "castle") for item in value):
        is_file = name.lower().endswith(".toml")
        for game in (
            read_levels(folder / name) if is_file else [EVERY_GAME[_one_of(name, EVERY_GAME)]]
        ):
            game = EVERY_GAME.get(game.id, game)  # a copy of one of ours is ours
            if games.setdefault(game.id, game).text != game.text:
                raise PatienceError(f"two games have the id {game.id}: rename one file.")
    return tuple(games.values())


def _felt(value: object) -> str:
    colour = _text(value, "#235a85").lower()
    if re.fullmatch("#[0-9a-f]{3}", colour):
        colour = "#" + "".join(digit * 2 for digit in colour[1:])
    if not re.fullmatch("#[0-9a-f]{6}", colour):
        raise PatienceError('give a colour such as "#235a85".')
    shades = (darker(colour, percent / 100) for percent in range(100, 0, -1))
    fit = next(shade for shade in shades if _luminance(shade) <= _LIGHTEST_FELT)
    if fit != colour:
        raise PatienceError(f'the table\'s pale text could not be read on it. Try "{fit}".')
    return colour


def _luminance(colour: str) -> float:
    parts = (part / 255 for part in bytes.fromhex(colour[1:]))
    linear = (it / 12.92 if it < 0.04045 else ((it + 0.055) / 1.055) ** 2.4 for it in parts)
    return float(sum(map(mul, linear, (0.2126, 0.7152, 0.0722))))


def _style(path: Path) -> tuple[tuple[str, bytes], ...]:
    files = {"style.css": read_at_most(path, _LARGEST_STYLE)}
    for found in _STYLE_FILE.findall(re.sub(rb"(?s)/\*.*?\*/", b"", files["style.css"])):
        name = normpath(unquote(found.decode(errors="replace").strip()))
        if not re.fullmatch(r"\w[\w./-]*", name, re.ASCII):
            raise PatienceError(f"put {quoted(name)} in the sheet's folder, with a plain name.")
        files[name] = read_at_most(path.parent / name, _LARGEST_STYLE)
    return tuple(files.items())


def _pages(value: object) -> tuple[OwnPage, ...]:
    pages: dict[str, OwnPage] = {}
    for page in value if isinstance(value, list) else [None]:
        if not isinstance(page, dict) or page.keys() != {"name", "title", "text"}:
            raise PatienceError("give each under [[pages]], with a name, a title and a text.")
        name, title = _text(page["name"], "privacy"), _text(page["title"], "Privacy", _LONGEST_NAME)
        if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,59}", name):
            raise PatienceError(f"the name {quoted(name)} may have only a to z, digits and -.")
        if name in ("index", "embed", "guides", "solver", *EVERY_GAME, *pages):
            raise PatienceError(f"another page has the name {quoted(name)}.")
        paragraphs = re.split(r"(?m)\n\s*\n|^(# .*)", _lines(page["text"]))
        pages[name] = OwnPage(
            name, title, tuple(it.strip() for it in paragraphs if it and it.strip())
        )
    return tuple(pages.values())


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
