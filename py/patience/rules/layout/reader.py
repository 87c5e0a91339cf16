"""Reads layout text, as people type and save it, line by line. Knows nothing of any game."""

from __future__ import annotations

import re

from patience.errors import LayoutError, quoted
from patience.rules.cards import Card
from patience.rules.layout.parts import Doubt, Entry, Layout, Line, Pile, Text, fault
from patience.rules.layout.pasted import numbered_deck, spelled_out, unwrapped
from patience.rules.layout.spelling import (
    CARDS,
    HEIGHTS,
    NO_CARD,
    PLAIN,
    UNSEEN,
    foundation_in,
    is_prose,
    is_slot,
    not_a_card,
    read_slot,
    read_slots,
    words_of,
)
from patience.words import say, say_as

_LABELS = {
    spelling: part
    for part, spellings in {
        "stock": "talon stock deck stockpile drawpile",
        "waste": "waste wastepile discard",
        "reserve": "reserve",
        "base": "base",
        "pass": "pass",
        "foundations": "foundations foundation founds",
        "cells": "freecells freecell cells fc",
    }.items()
    for spelling in spellings.split()
}
_PART_NAMES = {
    "stock": say_as("pile", "the stock"),
    "waste": say_as("pile", "the waste"),
    "reserve": say_as("pile", "the reserve"),
    "base": say_as("part of a layout", "the base rank"),
    "pass": say_as("part of a layout", "the pass"),
    "foundations": say_as("part of a layout", "the foundations"),
    "cells": say_as("part of a layout", "the cells"),
}
_MARKER = r"(?i)(?:(?:t|col|column|pile|stack|row) ?)?[0-9]{1,2} ?[:.)]|:"


def read_text(source: str) -> Text:
    text = Text(Layout({}), [], set(), [], "", [])
    for number, whole in enumerate(map(spelled_out, unwrapped(source).split("\n")), 1):
        typed = whole.partition("#")[0].partition("//")[0]
        line = typed.translate(PLAIN).strip()
        if not line:
            if typed == whole and "`" not in whole:  # neither a comment nor a code fence
                text.blanks.add(number)
        elif heading := re.fullmatch(r"(?i)(rows|columns) ?:?", line):
            text = text._replace(heading=heading[1].lower())
        elif deck := numbered_deck(number, line):
            text = text._replace(heading="rows")
            _read_unlabelled(text, number, deck, deck)
        elif labelled := _labelled(line):
            text = text._replace(layout=_with_part(text.layout, number, *labelled))
        else:
            _read_unlabelled(text, number, line, typed)
    return text


def _labelled(line: str) -> tuple[str, str] | None:
    """The part that a line gives, and the text after its label."""
    if re.fullmatch(r"(?i)face.?down ?: ?none", line):
        return "faces", ""
    label, colon, rest = line.partition(":")
    part = _LABELS.get("".join(label.lower().split())) if colon else None
    if part and not _is_title(part, rest):
        return part, rest
    label, *words = line.replace("=", " ").split() or [""]  # as in "Pass 2"
    part, rest = _LABELS.get(label.lower()), " ".join(words)
    if not (part and rest):
        return None
    try:
        _with_part(Layout({}), 0, part, rest)
    except LayoutError:
        if is_prose(words_of(line)):
            return None
    return part, rest


def _is_title(part: str, rest: str) -> bool:
    # "FreeCell: deal 617" starts like a list of cells.
    words = words_of(rest)
    if part == "pass":  # which titles.py may yet read
        return bool(re.match(r"(?i)\s*(?:[0-9]+ ?[a-z/]|last|final|first|second|third)", rest))
    return part == "cells" and is_prose(words) and any(len(word) > 3 for word in words)


def _with_part(layout: Layout, line: int, part: str, text: str) -> Layout:
    if part == "faces":
        return layout._replace(wheres={part: line} | layout.wheres)
    name = _PART_NAMES[part]
    if part in layout.wheres:
        first = str(layout.wheres[part])
        raise fault(line, say("line {line} has already given {part}.", line=first, part=name))
    layout = layout._replace(wheres=layout.wheres | {part: line})
    if part == "stock":
        return layout._replace(stock=_pile(line, text))
    if part == "pass":
        return layout._replace(pass_number=_pass_number(line, text.strip()))
    if part == "reserve":
        return layout._replace(reserve=read_slots(line, text))
    if part == "base":
        return layout._replace(base=_base(line, text.strip()))
    if "<" in text:
        raise fault(line, say("no card lies face down in {part}.", part=name))
    if part == "waste":
        return layout._replace(waste=_pile(line, text))
    if part == "cells":
        return layout._replace(cells=_cells(line, text))
    words = [word for word in text.split() if word.upper() not in NO_CARD]
    return layout._replace(foundations=tuple(_foundation(line, word) for word in words))


def _read_unlabelled(text: Text, number: int, line: str, typed: str) -> None:
    marker = found[0] if (found := re.match(_MARKER, line)) else ""
    rest = line[len(marker) :]
    words = words_of(rest)
    follows = next(reversed(text.layout.wheres), "")
    if marker == ":" or not is_prose(words):
        text.lines.append(Line(number, read_slots(number, rest), typed, marker, follows))
        return
    error = not_a_card(number, next(word for word in words if not is_slot(word)))
    cards = tuple(Card(named[1], named[0]) for named in map(foundation_in, words) if named)
    likeness = _likeness(rest, words, bool(marker), is_inside=bool(follows or text.lines))
    text.doubts.append(Doubt(number, error, cards, likeness, line))


def _likeness(rest: str, words: list[str], is_numbered: bool, is_inside: bool) -> int:
    """How many signs there are that a skipped line is a mistyped column."""
    has_card = any(word in CARDS or word == UNSEEN for word in words)
    is_terse = all(len(word) <= 3 for word in words) and any(map(str.isalnum, rest))
    is_lone = len(words) == 1 and any(map(str.isalnum, rest))
    signs = [has_card, "<" in rest, is_terse, is_lone and (is_inside or is_numbered)]
    is_card_sized = all(len(word) == 2 for word in words)
    return sum(signs) + is_numbered + is_lone + is_inside + is_card_sized if any(signs) else 0


def _pile(line: int, text: str) -> Pile:
    return Pile(line, tuple(filter(None, (read_slot(line, word) for word in words_of(text)))))


def _cells(line: int, text: str) -> tuple[Entry | None, ...]:
    # Freecell Solver gives each cell four characters, and leaves an empty one blank.
    fields = [text[start : start + 4] for start in range(0, len(text), 4)]
    aligned = all(re.fullmatch(r" {4}| [ 1]\w\w", field) for field in fields)
    words = [field.strip() or "-" for field in fields] if aligned else text.split()
    return tuple(read_slot(line, word) for word in words)


def _foundation(line: int, word: str) -> tuple[int, int]:
    if foundation := foundation_in(word):
        return foundation
    reason = say(
        "{text} is not a foundation: write suit and top rank, like H-5.", text=quoted(word)
    )
    raise fault(line, reason)


def _base(line: int, text: str) -> int:
    card = CARDS.get(text.upper())
    if rank := card.rank if card else HEIGHTS.get(text.upper()):
        return rank
    raise fault(line, say("{text} is not a rank: write one like A, 8 or Q.", text=quoted(text)))


def _pass_number(line: int, text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 9 and int(text)):
        reason = say("{text} is not a pass number: the first pass is 1.", text=quoted(text))
        raise fault(line, reason)
    return int(text)
