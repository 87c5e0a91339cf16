"""The guides: guides/FAMILY.toml, read for the games that a site offers."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from patience.errors import PatienceError
from patience.games import SiteGame
from patience.words import Words

Table = dict[str, Any]  # a table of a guide's source

CONTEXT = "guide"  # the msgctxt of its texts
SECTIONS = ("rules", "strategy", "questions")

_PARAGRAPH = re.compile(r"(?:\[([\w +-]+)\] )?(.*)")


class Guide(NamedTuple):
    levels: list[SiteGame]  # the site's games of one family
    source: Table  # each topic has `paragraphs`: those of its `text` that suit the site

    def rules_of(self, game: SiteGame) -> list[Table]:
        """Without what is only about its other levels."""
        return list(_topics_for({game.id, game.family}, self.source["rules"]))


def read_guides(folder: Path, games: Sequence[SiteGame]) -> dict[str, Guide]:
    """By family, for those that have one."""
    offered = {name for game in games for name in (game.id, game.family)}
    guides = {}
    for family in dict.fromkeys(game.family for game in games):
        if (path := folder / f"{family}.toml").exists():
            with naming(family):
                source = tomllib.loads(path.read_text(encoding="utf-8"))
                list(texts_to_translate(source))  # which finds any that is missing
                source |= {name: list(_topics_for(offered, source[name])) for name in SECTIONS}
            guides[family] = Guide([game for game in games if game.family == family], source)
    return guides


def texts_to_translate(source: Table) -> Iterator[str]:
    yield source["lede"]
    for page in source.get("pages", {}).values():
        yield from page.values()
    for section in SECTIONS:
        for topic in source[section]:
            yield topic["title"]
            yield from (text for _, text in _paragraphs(topic))
            if figure := topic.get("figure"):
                yield from figure.get("rows", ())
                yield figure["caption"]


def guide_words(text: str) -> Words:
    """One of those texts, to be said in any language."""
    return Words(text, {}, CONTEXT)


@contextmanager
def naming(family: str) -> Iterator[None]:
    """Reports a fault in a guide's source by its file."""
    try:
        yield
    except KeyError as error:
        raise PatienceError(f"guides/{family}.toml: {error} is missing or unknown.") from error
    except (tomllib.TOMLDecodeError, PatienceError) as error:
        raise PatienceError(f"guides/{family}.toml: {error}") from error


def _topics_for(offered: set[str], topics: list[Table]) -> Iterator[Table]:
    for topic in topics:
        if kept := [
            text for sets, text in _paragraphs(topic) if any(map(offered.issuperset, sets))
        ]:
            yield topic | {"paragraphs": kept}


def _paragraphs(topic: Table) -> Iterator[tuple[list[list[str]], str]]:
    """Each with the sets of games that it is for: "[a b+c] " before it means a, or b and c."""
    for paragraph in topic["text"].split("\n\n"):
        games, text = _PARAGRAPH.findall(" ".join(paragraph.split()))[0]
        yield [each.split("+") for each in games.split()] or [[]], text
