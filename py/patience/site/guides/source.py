"""A guide's TOML source, and the texts in it that are translated."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from patience.words.language import spoken

Table = dict[str, Any]  # a table of the source

CONTEXT = "guide"  # the msgctxt of its texts
SECTIONS = ("rules", "strategy", "questions")


def translated_sections(source: Table) -> tuple[str, ...]:
    return SECTIONS if source.get("translate_whole") else SECTIONS[:1]


def paragraphs_of(text: str) -> list[str]:
    return [" ".join(paragraph.split()) for paragraph in text.split("\n\n")]


def texts_to_translate(source: Table) -> Iterator[str]:
    yield source["lede"]
    for section in translated_sections(source):
        for topic in source[section]:
            yield topic["title"]
            yield from paragraphs_of(topic["text"])
            if figure := topic.get("figure"):
                yield from figure.get("rows", ())
                yield figure["caption"]


def translated(text: str) -> str:
    """One of those texts, in the language being spoken."""
    return str(spoken().catalogue.get(f"{CONTEXT}\x04{text}", text))
