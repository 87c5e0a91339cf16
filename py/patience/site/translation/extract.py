"""Finds every text that a player may see, in the code, index.html, the manifest and the guides."""

import ast
import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract

from patience.errors import PatienceError
from patience.games import keys as game_keys
from patience.games.files import keys_in
from patience.site.guides.source import CONTEXT, texts_to_translate
from patience.site.manifest import SOURCE, TRANSLATED

Found = tuple[int, str, tuple[str, ...], list[str]]  # line, function, texts, comments

_KEYWORDS: dict[str, Any] = {"say": (1,), "say_as": ((1, "c"), 2), "say_counted": (1, 2)}
_LITERALS = {"say": 1, "say_as": 2, "say_counted": 2}
_COMMENT_TAG = "Translators:"

_SCRIPT_CALL = re.compile(r"(?<![\w.])(?<!function )(say|say_as|say_counted)\(")
_SCRIPT_LITERAL = r'\s*("(?:[^"\\\n]|\\["\\nu])+")\s*[,)]'

# js/language.js finds the same texts in the page.
_ATTRIBUTES = ("aria-label", "title", "alt", "placeholder")
_UNTRANSLATED = ("script", "style", "noscript")
_VOID = ("br", "hr", "img", "input", "link", "meta", "source", "wbr")


class _NotLiteralError(Exception):
    """Its arguments are the line and the function."""


def template(root: Path) -> Catalog:
    catalog = Catalog(project="Patience", copyright_holder="the Patience contributors")
    methods: dict[str, Any] = {
        "index.html": _from_page,
        SOURCE: _from_manifest,
        "js/*.js": _from_script,
        "py/patience/**/*.py": _from_python,
        "py/patience/games/*.toml": _from_game,
        "guides/*.toml": _from_guide,
    }
    for pattern, method in methods.items():
        for name in sorted(path.relative_to(root).as_posix() for path in root.glob(pattern)):
            source = BytesIO((root / name).read_bytes())
            try:
                for line, text, comments, context in extract(method, source, _KEYWORDS):
                    _add(catalog, text, context, comments, (name, line))
            except _NotLiteralError as error:
                raise PatienceError(
                    f"{name}, line {error.args[0]}: the text of {error.args[1]}() must be one "
                    "plain literal, so that it can be translated."
                ) from None
            except SyntaxError as error:
                raise PatienceError(f"{name}, line {error.lineno}: {error.msg}.") from error
            except tomllib.TOMLDecodeError as error:
                raise PatienceError(f"{name}: {error}") from error
            except KeyError as error:
                raise PatienceError(f"{name}: {error} is missing.") from error
    return catalog


def _add(
    catalog: Catalog, text: Any, context: str | None, comments: list[str], at: tuple[str, int]
) -> None:
    if (earlier := catalog.get(text, context)) and earlier.id != text:
        raise PatienceError(f"{at[0]}, line {at[1]}: {text!r} is {earlier.id!r} elsewhere.")
    message = catalog.add(text, locations=[at], auto_comments=comments, context=context)
    message.flags.discard("python-format")  # Babel's guess, on seeing a percent sign


def _from_python(file: IO[bytes], *_: object, **__: object) -> Iterator[Found]:
    """Babel's own reader passes over calls inside f-strings, and inside other calls' arguments."""
    source = file.read().decode()
    if "say" not in source:
        return
    lines = ["", *source.split("\n")]
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        name = call.func.id if isinstance(call.func, ast.Name) else ""
        if name not in _KEYWORDS:
            continue
        given = (part.value for part in call.args[: _LITERALS[name]] if type(part) is ast.Constant)
        texts = tuple(text for text in given if text and isinstance(text, str))
        if len(texts) < _LITERALS[name]:
            raise _NotLiteralError(call.lineno, name)
        comment = lines[call.lineno - 1].partition(f"# {_COMMENT_TAG} ")[2]
        yield call.lineno, name, texts, [comment] if comment else []


def _from_script(file: IO[bytes], *_: object, **__: object) -> Iterator[Found]:
    source = file.read().decode()
    options = {"parse_template_string": True}
    found = list(
        extract("javascript", BytesIO(source.encode()), _KEYWORDS, [_COMMENT_TAG], options)
    )
    # Babel passes over what it cannot read, so the calls are counted too.
    unmatched = Counter(
        context or (text if isinstance(text, str) else text[0]) for _, text, _, context in found
    )
    for call in _SCRIPT_CALL.finditer(source):
        literals = re.compile(_SCRIPT_LITERAL * _LITERALS[call[1]]).match(source, call.end())
        first = json.loads(literals[1]) if literals else ""
        if not unmatched[first]:
            raise _NotLiteralError(source.count("\n", 0, call.start()) + 1, call[1])
        unmatched[first] -= 1
    for line, text, comments, context in found:
        if isinstance(text, str):
            yield _plain(line, text, context, comments)
        else:
            yield line, "say_counted", text, comments


def _from_manifest(file: IO[bytes], *_: object, **__: object) -> Iterator[Found]:
    manifest = json.load(file)
    return (_plain(1, manifest[key], None, []) for key in TRANSLATED)


def _from_game(file: IO[bytes], *_: object, **__: object) -> Iterator[Found]:
    for key, text in keys_in(file.read().decode()).items():
        name = re.sub(r"^levels\.[^.]+\.", "", key)
        if name in game_keys.TRANSLATED:
            yield _plain(1, text, game_keys.TRANSLATED[name], [])


def _from_guide(file: IO[bytes], *_: object, **__: object) -> Iterator[Found]:
    return (_plain(1, text, CONTEXT, []) for text in texts_to_translate(tomllib.load(file)))


def _from_page(file: IO[bytes], *_: object, **__: object) -> list[Found]:
    reader = _PageReader()
    reader.feed(file.read().decode())
    return reader.found


def _plain(line: int, text: str, context: str | None, comments: list[str]) -> Found:
    if context:
        return line, "say_as", (context, text), comments
    return line, "say", (text,), comments


class _PageReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.found: list[Found] = []
        self._open: list[tuple[str | None, bool]] = [(None, False)]  # context, and whether skipped

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values, (context, skipped) = dict(attrs), self._open[-1]
        skipped = skipped or tag in _UNTRANSLATED or values.get("translate") == "no"
        self._open.append((values.get("data-context", context), skipped))
        for name in _ATTRIBUTES:
            self.handle_data(values.get(name) or "")
        if values.get("name") == "description":
            self.handle_data(values.get("content") or "")
        if tag in _VOID:
            self._open.pop()

    def handle_endtag(self, tag: str) -> None:
        if tag not in _VOID:
            self._open.pop()

    def handle_data(self, data: str) -> None:
        context, skipped = self._open[-1]
        if not skipped and any(map(str.isalpha, data)):
            self.found.append(_plain(self.getpos()[0], " ".join(data.split()), context, []))
