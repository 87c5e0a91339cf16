"""Sentences and names with their parameters, not yet in any language."""

from __future__ import annotations

from collections.abc import Iterable
from datetime import date
from typing import Literal, NamedTuple, Protocol

from patience.words.grammar import inflected, with_capitals
from patience.words.language import ENGLISH, Language, spoken


class Words:
    """`str` gives them in the player's language. Equal words say the same in every language."""

    __slots__ = ("context", "plural", "text", "values")

    def __init__(
        self, text: str, values: dict[str, Value], context: str = "", plural: str = ""
    ) -> None:
        self.text = text
        self.values = values
        self.context = context
        self.plural = plural

    def spoken_in(self, language: Language, form: str = "") -> str:
        """`form` is what a sentence asks of a name, as in `{card:acc}`. See grammar.py."""
        pattern = inflected(self._pattern(language), form)
        values = {name: _Parameter(value, language) for name, value in self.values.items()}
        return with_capitals(pattern, self.text).format_map(values)

    @property
    def english(self) -> str:
        """For the command line and the Python API."""
        return self.spoken_in(ENGLISH)

    def _pattern(self, language: Language) -> str:
        entry = language.catalogue.get(f"{self.context}\x04{self.text}".removeprefix("\x04"))
        if isinstance(entry, str):
            return entry
        count = self.values.get("count")
        if not (self.plural and isinstance(count, int)):
            return self.text
        if entry:
            return entry.get(language.plural_category(count)) or entry["other"]
        return self.text if count == 1 else self.plural

    def __str__(self) -> str:
        return self.spoken_in(spoken())

    def __repr__(self) -> str:
        return f"Words({self.english!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Words) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _key(self) -> tuple[object, ...]:
        return self.context, self.text, *self.values.items()


class _Series(Words):
    """Its values are whole sentences or names, and its text is what stands between two."""

    __slots__ = ()

    def spoken_in(self, language: Language, form: str = "") -> str:
        parts = (_written(part, language, form) for part in self.values.values())
        return language.separator(self.text).join(parts)


class _Parameter(NamedTuple):
    value: Value
    language: Language
    is_first: bool = False

    @property
    def first(self) -> _Parameter:
        """At the start of a sentence. Notation and somebody's own text keep their letter case."""
        return self._replace(is_first=not isinstance(self.value, str))

    def __format__(self, form: str) -> str:
        text = _written(self.value, self.language, form)
        return text[:1].upper() + text[1:] if self.is_first else text


class Percent(NamedTuple):
    percent: int


class Day(NamedTuple):
    """A date as a parameter: "31 Jan 2027", "31 January", "January 2027" or "Sun"."""

    day: date
    style: Literal["date", "day", "month", "weekday"] = "date"


class Named(Protocol):
    @property
    def words(self) -> Words: ...


# A number is a quantity, and gets separators. A str is notation or somebody's own text.
Value = Words | Named | Day | Percent | float | str


def say(text: str, /, **values: Value) -> Words:
    return Words(text, values)


def say_as(context: str, text: str, /, **values: Value) -> Words:
    """For a short text that needs its `context` to be translated well."""
    return Words(text, values, context)


def say_counted(one: str, many: str, count: int, /, **values: Value) -> Words:
    """The number is the parameter `{count}`."""
    return Words(one, {"count": count, **values}, plural=many)


def joined(*sentences: Words | None, between: str = " ") -> Words:
    """Whole sentences or labels, one after another. None is left out."""
    parts = (
        part
        for part in sentences
        if part is not None and (part.values or not isinstance(part, _Series))
    )
    return _Series(between, {str(index): part for index, part in enumerate(parts)})


def listed(names: Iterable[Value]) -> Words:
    return _Series(", ", {str(index): name for index, name in enumerate(names)})


def verbatim(value: Value) -> Words:
    """A number, a date, notation or somebody's own text, standing alone."""
    return listed([value])


def _written(value: Value, language: Language, form: str) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, int | float):
        return language.number(value)
    if isinstance(value, Percent):
        return language.percent(value.percent)
    if isinstance(value, Day):
        return language.date(*value)
    return (value if isinstance(value, Words) else value.words).spoken_in(language, form)
