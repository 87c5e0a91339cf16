"""Looks at the lines that hold no cards. One that could change the position is read or refused."""

from __future__ import annotations

import re

from patience.rules.game import Game
from patience.rules.layout.parts import Doubt, Text, fault
from patience.words import say

_ORDINALS = {"first": 1, "second": 2, "third": 3, "1st": 1, "2nd": 2, "3rd": 3}
_COUNTS = {"one": 1, "two": 2, "three": 3}
_WHICH = rf"(?:[0-9]{{1,3}}(?:th|\.)?|last|final|{'|'.join(_ORDINALS)})"
_NUMBER = rf"(?:{_WHICH}|{'|'.join(_COUNTS)})"
_OF = r"(?: ?(?:of|/) ?\w+)?"
# With the words that the page itself uses, in each of its languages.
_PASS = "pass|durchgang|pasada|passada|passage|giro|przejście|проход|巡目"
_PERHAPS = "round|time through|cycle|lap|run through|go through"
_ABOUT_PASSES = (
    rf"\b(?:pas\b|re-?deal|re-?cycl|reset|turn(?:ed)? ?over|through|{_PERHAPS}|{_PASS})|巡"
)
_ABOUT_FACES = r"face.?down|hidden|unturned|\bdown\b"


def with_titles_read(game: Game, text: Text) -> Text:
    for doubt in list(text.doubts):
        line = " ".join(doubt.line.lower().split())
        if game.hides_cards and re.search(_ABOUT_FACES, line) and re.search("[0-9]", line):
            raise fault(doubt.number, say("write each face-down card in its column, as <7H>."))
        if number := _pass_in(game, line):
            text = _with_pass(text, doubt, number)
        elif _may_tell_the_pass(game, line):
            raise fault(doubt.number, say("write the pass that is under way as Pass: 2."))
    return text


def _pass_in(game: Game, line: str) -> int | None:
    """Where passes are not counted, "Round 3" is only a title."""
    word = f"(?:{_PASS}|{_PERHAPS})" if _counts_passes(game) else f"(?:{_PASS})"
    phrase = rf"{word} ?:? ?(?:no\.? ?|number )?({_NUMBER}){_OF}|({_WHICH}){_OF} ?{word}"
    found = re.fullmatch(rf"[(\[]?(?:(?:this is|on|in) )?(?:the )?(?:{phrase})[)\].!]?", line)
    if not found:
        return None
    which = found[1] or found[2]
    if which in ("last", "final"):
        return game.pass_limit
    return (_ORDINALS | _COUNTS).get(which) or int(which.rstrip("th."))


def _may_tell_the_pass(game: Game, line: str) -> bool:
    if re.fullmatch(r"(pass|redeal).*[0-9]|pas\W*[0-9]+", line):
        return True
    # "Klondike, three passes" only names the level.
    names = [str(game.pass_limit), *(n for n in _COUNTS if _COUNTS[n] == game.pass_limit)]
    rest = re.sub(rf"\b(?:{'|'.join(names)})[ -]pass(?:es)?\b(?! \w)", "", line)
    return _counts_passes(game) and bool(re.search(_ABOUT_PASSES, rest))


def _counts_passes(game: Game) -> bool:
    return (game.pass_limit or 1) > 1


def _with_pass(text: Text, doubt: Doubt, number: int) -> Text:
    layout = text.layout
    if "pass" in layout.wheres and layout.pass_number != number:
        raise fault(doubt.number, say("write the pass that is under way as Pass: 2."))
    text.doubts.remove(doubt)
    if "pass" not in doubt.line.lower():
        text.guesses.append(say("This was read as pass {number}.", number=number))
    wheres = {"pass": doubt.number} | layout.wheres
    return text._replace(layout=layout._replace(wheres=wheres, pass_number=number))
