"""The player's language: the catalogue that the loader fetched, with the browser's `Intl`."""

from __future__ import annotations

import json
from datetime import date

import js

from patience.ui.platform.dom import js_value
from patience.words import ENGLISH, Language, speak
from patience.words.language import Catalogue

_DATE_STYLES = {
    "date": {"day": "numeric", "month": "short", "year": "numeric"},
    "day": {"day": "numeric", "month": "long"},
    "month": {"month": "long", "year": "numeric"},
    "weekday": {"weekday": "short"},
}


class _BrowserLanguage(Language):
    def __init__(self, code: str, catalogue: Catalogue) -> None:
        super().__init__(catalogue, code)
        self._plurals = js.Intl.PluralRules.new(code)
        self._numbers = js.Intl.NumberFormat.new(code)
        self.first_weekday = _first_weekday(code)

    def plural_category(self, count: int) -> str:
        return str(self._plurals.select(count))

    def number(self, number: float) -> str:
        return str(self._numbers.format(number))

    def date(self, day: date, style: str) -> str:
        moment = js.Date.new(f"{day}T12:00")
        return str(moment.toLocaleDateString(self.code, js_value(_DATE_STYLES[style])))


def _first_weekday(code: str) -> int:
    """By the browser's region for this language, if it has one. Not every browser knows weeks."""
    language = code.split("-")[0]
    tags = (tag for tag in js.navigator.languages if tag.split("-")[0] == language)
    locale = js.Intl.Locale.new(next(tags, code))
    week = (
        locale.getWeekInfo()
        if hasattr(locale, "getWeekInfo")
        else getattr(locale, "weekInfo", None)
    )
    return int(week.firstDay) - 1 if week else 0


async def follow_language() -> None:
    text = await js.patienceRuntime.catalogue
    speak(_BrowserLanguage(js.patienceRuntime.language, json.loads(text)) if text else ENGLISH)
