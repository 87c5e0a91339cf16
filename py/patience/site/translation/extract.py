"""Finds every text that a player may see, in the code, the pages, the manifest and the guides."""

import ast
import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from typing import IO, Any

from babel.messages import Catalog
from babel.messages.extract import extract
from jinja2 import Environment, TemplateSyntaxError, nodes

from patience.errors import PatienceError
from patience.games import keys as game_keys
from patience.games.files import keys_in
from patience.site.guides import CONTEXT, texts_to_translate
from patience.site.look import TRANSLATED

Found = tuple[int, str, tuple[str, ...], list[str]]  # line, function, texts, comments

_KEYWORDS: dict[str, Any] = {"say": (1,), "say_as": ((1, "c"), 2), "say_counted": (1, 2)}
_LITERALS = {"say": 1, "say_as": 2, "say_counted": 2}
_COMMENT_TAG = "Translators:"

_SCRIPT_CALL = re.compile(r"(?<![\w.])(?<!function )(say|say_as|say_counted)\(")
_SCRIPT_LITERAL = r'\s*("(?:[^"\\\n]|\\["\\nu])+")\s*[,)]'


class _NotLiteralError(Exception):
    """Its arguments are the line and the function."""


def template(root: Path) -> Catalog:
    catalog = Catalog(project="Patience", copyright_holder="the Patience contributors")
    methods: dict[str, Any] = {
        "index.html": _from_page,
        "templates/*.html": _from_page,
        "manifest.json": _from_manifest,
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
            except (SyntaxError, TemplateSyntaxError) as error:
                raise PatienceError(f"{name}, line {error.lineno}: {error.args[0]}.") from error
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
    catalog.add(text, locations=[at], auto_comments=comments, context=context)


def _from_python(file: IO[bytes], *_: object, **__: object) -> Iterator[Found]:
    """Babel's own reader passes over calls inside f-strings, and inside other calls' arguments."""
    source = file.read().decode()
    if "say" not in source:
        return
    lines = source.split("\n")
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in _KEYWORDS:
            given = [part.value if type(part) is ast.Constant else None for part in call.args]
            yield _called(call.func.id, given, call.lineno, lines)


def _from_page(file: IO[bytes], *_: object, **__: object) -> Iterator[Found]:
    source = file.read().decode()
    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name in _KEYWORDS:
            given = [part.value if type(part) is nodes.Const else None for part in call.args]
            yield _called(call.node.name, given, call.lineno, source.split("\n"))


def _called(name: str, arguments: list[Any], line: int, lines: list[str]) -> Found:
    texts = tuple(text for text in arguments[: _LITERALS[name]] if text and isinstance(text, str))
    if len(texts) < _LITERALS[name]:
        raise _NotLiteralError(line, name)
    comment = lines[line - 2].partition(f"# {_COMMENT_TAG} ")[2].removesuffix(" #}")
    return line, name, texts, [comment] if comment else []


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


def _plain(line: int, text: str, context: str | None, comments: list[str]) -> Found:
    if context:
        return line, "say_as", (context, text), comments
    return line, "say", (text,), comments
