"""The worker's end, and the text that passes between it and the page."""

from __future__ import annotations

import json
from collections.abc import Generator
from enum import Enum
from importlib import import_module
from time import monotonic
from typing import Any

from patience.games import SiteGame, game_in
from patience.help.questions import Question

_under_way: dict[str, tuple[Generator[None, None, Any], float]] = {}


def encode_request(question: Question, milliseconds: int) -> str:
    return encode((question, milliseconds))


def handle(request: str) -> str:
    """Repeating a request resumes its work, and any other drops it. Returns "" until it ends."""
    if request not in _under_way:
        _under_way.clear()
        question, milliseconds = decode(request)
        _under_way[request] = question.start(), milliseconds / 1000
    steps, seconds = _under_way.pop(request)
    deadline = monotonic() + seconds
    try:
        next(steps)
        while monotonic() < deadline:
            next(steps)
    except StopIteration as stop:
        return encode(stop.value)
    _under_way[request] = steps, seconds
    return ""


def encode(value: object) -> str:
    """Games with their rules, enumerations, JSON's own values, and tuples of any of those."""
    return json.dumps(_plain(value), separators=(",", ":"))


def decode(text: str) -> Any:
    return _rich(json.loads(text))


def _plain(value: object) -> object:
    kind = type(value)
    if isinstance(value, SiteGame):
        return {"": value.text}
    if isinstance(value, Enum):
        return {f"{kind.__module__}:{kind.__name__}": [value.value]}
    if not isinstance(value, tuple | list):
        return value
    items = [_plain(item) for item in value]
    return items if kind in (tuple, list) else {f"{kind.__module__}:{kind.__name__}": items}


def _rich(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(_rich, value))
    if not isinstance(value, dict):
        return value
    [(name, content)] = value.items()
    if not name:
        return game_in(content)
    module, kind = name.split(":")
    return getattr(import_module(module), kind)(*_rich(content))
