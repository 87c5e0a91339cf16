"""The HTML that puts a game on somebody's page, from the choices in the Embed dialog."""

from __future__ import annotations

from datetime import date
from html import escape

from patience.play.origin import Origin
from patience.table.table import Permissions


def start_of(origin: Origin) -> Origin:
    """Its deal or layout, with no move made."""
    return origin.for_others()._replace(opening=(), is_practice=origin.deal is None)


def embed_parameters(
    origin: Origin, permissions: Permissions, theme: str, today: date
) -> dict[str, str]:
    """Today's daily stays today's, whenever the page is read."""
    parameters = origin.parameters() | permissions.parameters()
    parameters.pop("practice", None)
    if origin.daily == today:
        parameters["daily"] = "today"
    return parameters | ({"theme": theme} if theme else {})


def element_html(site_url: str, parameters: dict[str, str], link: str, link_text: str) -> str:
    attributes = " ".join(
        name if name == "locked" else f'{name}="{_escaped(value)}"'
        for name, value in parameters.items()
    )
    return (
        f'<script type="module" src="{escape(site_url)}embed.js"></script>\n'
        f'<patience-game {attributes}><a href="{escape(link)}">{escape(link_text)}</a>'
        "</patience-game>"
    )


def frame_html(link: str, title: str) -> str:
    return (
        f'<iframe src="{escape(link)}" title="{escape(title)}" width="100%" height="600"></iframe>'
    )


def _escaped(value: str) -> str:
    """Blog editors would turn a layout's line breaks into tags."""
    return escape(value).replace("\n", "&#10;")
