"""A language: its catalogue, and how it writes numbers and dates."""

from __future__ import annotations

from collections.abc import Mapping
from datetime import date

# By text, or by gettext's "context\x04text". A counted one has a form for each plural category.
Catalogue = Mapping[str, str | Mapping[str, str]]

_ENGLISH_DATES = {
    "date": "{day} {0:%b %Y}",
    "day": "{day} {0:%B}",
    "month": "{0:%B %Y}",
    "weekday": "{0:%a}",
}
_UNSPACED = {" ": "", ", ": "、", " · ": "・"}


class Language:
    """English, unless it is given a catalogue. The page's subclass asks `Intl` for the rest."""

    def __init__(self, catalogue: Catalogue | None = None, code: str = "en") -> None:
        self.catalogue = catalogue or {}
        self.code = code

    def plural_category(self, count: int) -> str:
        """As CLDR names them."""
        return "one" if count == 1 else "other"

    def number(self, number: float) -> str:
        return f"{number:,}"

    def percent(self, percent: int) -> str:
        return f"{percent}%"

    def separator(self, english: str) -> str:
        """What stands between two sentences, or two names."""
        return _UNSPACED.get(english, english) if self.code[:2] in ("ja", "zh") else english

    def first_weekday(self) -> int:
        """As `date.weekday` counts."""
        return 0

    def date(self, day: date, style: str) -> str:
        return _ENGLISH_DATES[style].format(day, day=day.day)


ENGLISH = _spoken = Language()


def speak(language: Language) -> None:
    """Chooses the language in which `str` gives words."""
    global _spoken
    _spoken = language


def spoken() -> Language:
    return _spoken
