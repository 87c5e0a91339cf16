"""Everything that a player sees or hears, as values that a catalogue puts into a language.

Babel extracts the text of every `say`, `say_as` and `say_counted`, so each takes a literal: a whole
sentence or a whole name, with named `{parameters}`. See docs/contributing/words.md.
"""

from patience.words.language import ENGLISH, Language, speak
from patience.words.phrases import (
    Day,
    Percent,
    Value,
    Words,
    joined,
    listed,
    say,
    say_as,
    say_counted,
    verbatim,
)

__all__ = [
    "ENGLISH",
    "Day",
    "Language",
    "Percent",
    "Value",
    "Words",
    "joined",
    "listed",
    "say",
    "say_as",
    "say_counted",
    "speak",
    "verbatim",
]
