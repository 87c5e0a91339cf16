"""Puts an owner's name, logo and table in place of ours."""

import re
from html import escape
from typing import NamedTuple

from patience.site.config import USUAL_NAME, USUAL_TABLE, Site
from patience.site.files import Files

_NAME = re.compile(rf"(?<=>){USUAL_NAME}(?=<)|(?<= · ){USUAL_NAME}(?=</title>)")
_THEME_COLOUR = re.compile(r'(?<=<meta name="theme-color" content=")[^"]*')
_ICON = re.compile(r'<link rel="icon"[^>]*>')
_OUR_MARK = '<span class="icon" data-icon="logo"></span>'
_MASTHEAD = '<header id="masthead">'


class Felt(NamedTuple):
    day: str  # as #rrggbb
    night: str


def felt_of(table: str, styles: Files) -> Felt:
    rule = rf'\[data-table="{table}"\][^}}]*--felt-day: (#\w+);[^}}]*--felt-night: (#\w+);'
    return Felt(*re.findall(rule, styles["css/themes.css"].decode())[0])


def branded_styles(styles: Files, site: Site, felt: Felt) -> Files:
    """The table takes its colour from an attribute, but the guides have only one."""
    styles = styles | ({site.logo.name: site.logo.content} if site.logo else {})
    if site.table != USUAL_TABLE:
        colours = f"--felt: {felt.night}; --felt-lit: {felt.day}; --quiet-on-felt: #ece7da;"
        styles["css/guide.css"] += f":root {{ {colours} }}\n".encode()
    return styles


def branded_page(name: str, page: str, site: Site, felt: Felt) -> str:
    page = _NAME.sub(lambda _: escape(site.name), page)
    if site.table != USUAL_TABLE:
        page = page.replace("<html ", f'<html data-table="{site.table}" ', 1)
        page = _THEME_COLOUR.sub(felt.night, page)
    if logo := site.logo:
        address = "../" * name.count("/") + logo.name
        picture = f'<img class="logo" src="{address}" alt="">'
        page = _ICON.sub(f'<link rel="icon" href="{address}" type="{logo.type}">', page)
        page = page.replace(_OUR_MARK, picture).replace(_MASTHEAD, _MASTHEAD + picture)
        if logo.type == "image/png" and logo.app_sizes:
            page = page.replace("assets/apple-touch-icon.png", logo.name)
    return page
