"""A language as the builder speaks it: with a little of CLDR, as an installed copy has no Babel."""

from __future__ import annotations

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from patience.site.files import Files, inside
from patience.words.language import Catalogue, Language, speak, spoken

SAMPLE_COUNTS = range(200)  # every plural category of whole numbers below a million is among them


class Customs(NamedTuple):
    name: str  # in the language itself
    plurals: list[str]  # the category of each of SAMPLE_COUNTS
    thousands: str
    decimal: str


ENGLISH_CUSTOMS = Customs(
    "English", ["one" if n == 1 else "other" for n in SAMPLE_COUNTS], ",", "."
)


class BuiltLanguage(Language):
    def __init__(self, code: str, catalogue: Catalogue, customs: Customs) -> None:
        super().__init__(catalogue, code)
        self.customs = customs

    def plural_category(self, count: int) -> str:
        return self.customs.plurals[count if count in SAMPLE_COUNTS else 100 + count % 100]

    def number(self, number: float) -> str:
        marks = {ord(","): self.customs.thousands, ord("."): self.customs.decimal}
        return super().number(number).translate(marks)


def built_languages(parts: Files) -> dict[str, BuiltLanguage]:
    """By code, with English first."""
    languages = {"en": BuiltLanguage("en", {}, ENGLISH_CUSTOMS)}
    for name, content in sorted(inside(parts, "page-words").items()):
        code, (catalogue, customs) = name.removesuffix(".json"), json.loads(content)
        in_game = json.loads(parts[f"words/{name}"])
        languages[code] = BuiltLanguage(code, in_game | catalogue, Customs(*customs))
    return languages


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = spoken()
    speak(language)
    try:
        yield
    finally:
        speak(before)
