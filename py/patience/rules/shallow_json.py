"""JSON from outside, which is safe to read in a browser."""

import json

from patience.errors import PatienceError
from patience.words import say

_DEEPEST = 8  # levels of brackets; an export has three
_SQUARE = bytes.maketrans(b"{}", b"[]")
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))


def parse_json(text: str) -> object:
    # In a browser, deep nesting overflows the stack and kills the interpreter outright.
    if text.count("[") + text.count("{") > _DEEPEST and _is_too_deep(text):
        raise PatienceError(say("It is nested too deeply."))
    try:
        return json.loads(text)
    except ValueError:
        raise PatienceError(say("It is not complete JSON.")) from None


def _is_too_deep(text: str) -> bool:
    unescaped = text.encode(errors="replace").replace(b"\\\\", b"").replace(b'\\"', b"")
    # Most strings hold no bracket: dropping them first keeps a large file's pieces few.
    structure = unescaped.translate(_SQUARE, _NOT_STRUCTURE).replace(b'""', b"")
    brackets = b"".join(structure.split(b'"')[::2])
    for _ in range(_DEEPEST):
        brackets = brackets.replace(b"[]", b"")
    return brackets.count(b"[") > _DEEPEST
