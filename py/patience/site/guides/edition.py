"""Where the guides in one language lie, and their links to the table and to other languages."""

from __future__ import annotations

from html import escape
from typing import NamedTuple

_CURRENT = ' aria-current="page"'


def guides_folder(language: str) -> str:
    return "guides/" if language == "en" else f"guides/{language}/"


class Edition(NamedTuple):
    language: str
    names: dict[str, str]  # what each language of the site calls itself
    url: str | None  # the site's, if it is known

    @property
    def root(self) -> str:
        """The way from a page to the top of the site."""
        return "../" * guides_folder(self.language).count("/")

    def table(self, path: str = "") -> str:
        """For an href. English pages name no language, which leaves it to the player."""
        if self.language != "en":
            path += f"{'&' if '?' in path else '?'}lang={self.language}"
        return escape(self.root + path)

    def alternates(self, page: str) -> str:
        if len(self.names) == 1:
            return ""
        folders = {code: guides_folder(code) for code in self.names}
        folders["x-default"] = next(iter(folders.values()))
        return "".join(
            f'<link rel="alternate" hreflang="{code}" href="{self._address(folder + page)}">\n'
            for code, folder in folders.items()
        )

    def switches(self, page: str) -> str:
        """Visible links to the page in each language."""
        return "".join(
            f'<a href="{self.root}{guides_folder(code)}{page}" lang="{code}" hreflang="{code}"'
            f"{_CURRENT if code == self.language else ''}>{escape(name)}</a>"
            for code, name in self.names.items()
        )

    def _address(self, path: str) -> str:
        return escape(self.url + path.removesuffix("index.html") if self.url else self.root + path)
