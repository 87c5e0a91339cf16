"""A language whose plurals, numbers, dates and weeks come from the browser's `Intl`."""

from __future__ import annotations

from datetime import date
from functools import cached_property
from typing import Any

import js
from pyodide.ffi import JsException

from patience.ui.platform.dom import js_value
from patience.words import Language

_DATE_STYLES = {
    "date": {"day": "numeric", "month": "short", "year": "numeric"},
    "day": {"day": "numeric", "month": "long"},
    "month": {"month": "long", "year": "numeric"},
    "weekday": {"weekday": "short"},
}

# For Firefox, whose `Intl` does not know.
_WEEK_FROM_SUNDAY = "BR CA CO DO GT HK HN IL IN JM JP KE MX NI PA PE PH PR PT PY SG SV TT US VE ZA"


class BrowserLanguage(Language):
    """It asks for nothing until it must, as the first use of `Intl` is slow."""

    def plural_category(self, count: int) -> str:
        return str(self._plurals.select(count))

    def number(self, number: float) -> str:
        is_plain = isinstance(number, int) and 0 <= number < 1000
        return str(number if is_plain else self._numbers.format(number))

    def percent(self, percent: int) -> str:
        return str(self._percentages.format(percent / 100))

    def date(self, day: date, style: str) -> str:
        moment = js.Date.new(f"{day}T12:00")
        return str(moment.toLocaleDateString(self._locale, js_value(_DATE_STYLES[style])))

    def first_weekday(self) -> int:
        locale = self._locale
        if hasattr(locale, "getWeekInfo"):
            return int(locale.getWeekInfo().firstDay) - 1
        if hasattr(locale, "weekInfo"):
            return int(locale.weekInfo.firstDay) - 1
        return 6 if str(locale.maximize().region) in _WEEK_FROM_SUNDAY.split() else 0

    @cached_property
    def _locale(self) -> Any:
        """With the browser's region for this language, if it has one."""
        language = self.code.partition("-")[0]
        for tag in js.navigator.languages:
            if tag.partition("-")[0] == language:
                try:
                    return js.Intl.Locale.new(tag)
                except JsException:
                    continue  # some systems report tags such as en-US@posix
        return js.Intl.Locale.new("en-GB" if language == "en" else self.code)

    @cached_property
    def _plurals(self) -> Any:
        return js.Intl.PluralRules.new(self.code)

    @cached_property
    def _numbers(self) -> Any:
        return js.Intl.NumberFormat.new(self._locale)

    @cached_property
    def _percentages(self) -> Any:
        return js.Intl.NumberFormat.new(self._locale, js_value({"style": "percent"}))
