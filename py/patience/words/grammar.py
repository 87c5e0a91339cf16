"""Case and gender, which a translation declares for itself, and capital letters.

A name lists its forms, as in `дама {suit}|acc=даму {suit}|gender=f`. A sentence asks for one with
`{card:acc}`, or agrees with the name's gender with `{card:m=свободен/f=свободна}`.
"""

from __future__ import annotations

import re
from functools import cache

_AT_THE_START = re.compile(r"^[¡¿]?\{\w+")
_AFTER_A_STOP = re.compile(r"[.!?] +[¡¿]?\{\w+")


def forms_of(translation: str) -> dict[str, str]:
    """The plain form is under ""."""
    plain, *others = translation.split("|")
    return {"": plain} | _by_label(others)


def inflected(translation: str, form: str) -> str:
    """A name that lacks the form gives its plain one, and an unlisted gender the first choice."""
    if not form and "|" not in translation:
        return translation
    forms = forms_of(translation)
    if "=" not in form:
        return forms.get(form, forms[""])
    choices = _by_label(form.split("/"))
    return choices.get(forms.get("gender", ""), next(iter(choices.values())))


@cache
def with_capitals(pattern: str, english: str) -> str:
    """Names are written for the middle of a sentence. One that begins it becomes `{name.first}`."""
    pattern = _AFTER_A_STOP.sub(r"\g<0>.first", pattern)
    is_opening = english[:1].isupper() or english.endswith((".", "!", "?"))
    return _AT_THE_START.sub(r"\g<0>.first", pattern) if is_opening else pattern


def _by_label(parts: list[str]) -> dict[str, str]:
    return {label: text for label, _, text in (part.partition("=") for part in parts)}
