"""Every page of a site, in each of its languages, from index.html and templates/."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from contextlib import nullcontext
from typing import Any, NamedTuple

from jinja2 import DictLoader, Environment, StrictUndefined
from markupsafe import Markup, escape

from patience import words
from patience.games import SiteGame
from patience.games.descriptions import rules_text
from patience.site.config import Site
from patience.site.files import Files
from patience.site.guides import SECTIONS, Guide, guide_words, naming
from patience.site.guides.figures import figure
from patience.site.languages import BuiltLanguage, speaking

_TABLE = "index.html"
_RELATIVE_LINK = re.compile(r"""(\s(?:href|src)=["']?)(?![a-z][a-z0-9+.-]*:|[/#"'])""", re.I)


class Page(NamedTuple):
    name: str  # its address in English, from the top of the site: "", "castle/", "embed.html"
    edition: str = "en"  # the language that its address names; English addresses name none

    @property
    def address(self) -> str:
        if self.edition == "en":
            return self.name
        folder = "guides/" if self.name.startswith("guides/") else ""
        return f"{folder}{self.edition}/{self.name.removeprefix(folder)}"

    @property
    def path(self) -> str:
        return self.address if self.name.endswith(".html") else f"{self.address}index.html"

    @property
    def root(self) -> str:
        """The way from it to the top of the site."""
        return "../" * self.address.count("/") or "./"

    def link(self, name: str, edition: str | None = None) -> str:
        return self.root + Page(name, edition or self.edition).address


class Pages:
    """`shared` is what every template may use, beside the site and its guides."""

    def __init__(
        self, templates: Files, site: Site, guides: dict[str, Guide], **shared: object
    ) -> None:
        self._site, self._guides = site, guides
        self._templates = Environment(
            loader=DictLoader({name: text.decode() for name, text in templates.items()}),
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        helpers = (
            words.say,
            words.say_as,
            words.verbatim,
            words.listed,
            guide_words,
            figure,
            Page,
            rules_text,
        )
        self._templates.globals |= {helper.__name__: helper for helper in helpers}
        self._templates.globals |= {"site": site, "guides": guides, "SECTIONS": SECTIONS, **shared}
        self._templates.filters |= {"starred": _starred, "rooted": _rooted}

    def edition(self, code: str, language: BuiltLanguage) -> dict[Page, str]:
        """The pages whose addresses name `code`, written in `language`."""
        pages = {}
        with speaking(language):
            for name, template, values in self._listed(code):
                page = Page(name, code)
                values = {"page": page, "language": language.code, "game": None} | values
                if template == _TABLE:
                    values |= _noting_texts()
                with naming(values["game"].family) if "guide" in values else nullcontext():
                    pages[page] = self.render(template, values)
        return pages

    def render(self, template: str, values: Mapping[str, object]) -> str:
        return self._templates.get_template(template).render(values)

    def _listed(self, edition: str) -> Iterator[tuple[str, str, dict[str, Any]]]:
        """Each page's name, its template and its own values."""
        yield "", _TABLE, {}
        yield "solver/", _TABLE, {}
        yield from ((f"{game.id}/", _TABLE, {"game": game}) for game in self._site.games)
        yield "guides/", "guides.html", {}
        for family, guide in self._guides.items():
            game: SiteGame = guide.levels[0]
            yield f"guides/{family}.html", "guide.html", {"guide": guide, "game": game}
        yield "embed.html", "embed.html", {}
        if edition == "en":
            yield from ((f"{own.name}.html", "own.html", {"own": own}) for own in self._site.pages)


def _noting_texts() -> dict[str, object]:
    """`say` and `say_as` that list what they gave in `said`, by which js/language.js finds it."""
    said: list[tuple[str, str]] = []

    def noted(context: str, text: str) -> str:
        key = f"{context}\x04{text}" if context else text
        said.append((str(words.Words(text, {}, context)), key))
        return said[-1][0]

    return {"said": said, "say_as": noted, "say": lambda text: noted("", text)}


def _starred(text: object) -> Markup:
    """With what stands between *stars* in bold."""
    return Markup(re.sub(r"\*(.+?)\*", r"<strong>\1</strong>", str(escape(text))))


def _rooted(html: str, page: Page) -> Markup:
    """An owner's HTML, whose relative links are from the top of the site, on a page anywhere."""
    return Markup(_RELATIVE_LINK.sub(lambda link: link[1] + page.root, html))
