"""How a site looks: its felt, its style sheets and pictures, and the installed app's manifest."""

import json
import re
from collections.abc import Iterable
from typing import NamedTuple

from patience.site.config import USUAL_NAME, USUAL_TABLE, Site, darker
from patience.site.files import Files, compact_json
from patience.words.language import Language

TRANSLATED = ("name", "short_name", "description")  # of the manifest

_NIGHT = 0.6  # of the day's brightness, as the four tables have it


class Felt(NamedTuple):
    day: str  # as #rrggbb
    night: str


def felt_of(site: Site, style_sheet: bytes) -> Felt:
    if site.felt:
        return Felt(site.felt, darker(site.felt, _NIGHT))
    rule = rf'\[data-table="{site.table}"\][^}}]*--felt-day: (#\w+);[^}}]*--felt-night: (#\w+);'
    return Felt(*re.findall(rule, style_sheet.decode())[0])


def style_files(styles: Files, site: Site, felt: Felt, languages: Iterable[Language]) -> Files:
    """With the owner's, and without the pictures of games that the site leaves out."""
    pictures = [f"assets/game-{family}.svg" for family in site.families]
    files = {name: it for name, it in styles.items() if name in pictures or "/game-" not in name}
    if site.felt:
        colours = f"--felt-day: {felt.day}; --felt-night: {felt.night};"
        files["css/index.css"] += f'[data-table="{site.table}"] {{ {colours} }}\n'.encode()
    if site.felt or site.table != USUAL_TABLE:
        colours = f"--felt: {felt.night}; --felt-lit: {felt.day}; --quiet-on-felt: #ece7da;"
        files["css/article.css"] += f":root {{ {colours} }}\n".encode()
    for language in languages:  # at the table, its court letters come with its catalogue
        letters = (f"{key}: {it};" for key, it in language.catalogue.items() if "--own-" in key)
        files["css/article.css"] += f":root:lang({language.code}) {{ {''.join(letters)} }}".encode()
    files |= {site.logo.name: site.logo.content} if site.logo else {}
    return files | {f"own/{name}": content for name, content in site.style}


def manifest_name(language: str) -> str:
    return "manifest.webmanifest" if language == "en" else f"manifest.{language}.webmanifest"


def web_manifest(
    source: bytes, paths: dict[str, str], site: Site, felt: Felt, language: Language
) -> bytes:
    manifest = json.loads(source) | {"lang": language.code}
    manifest |= {key: language.catalogue.get(manifest[key], manifest[key]) for key in TRANSLATED}
    manifest["background_color"] = manifest["theme_color"] = felt.night
    manifest["description"] = site.description or manifest["description"]
    if site.name != USUAL_NAME:
        manifest["name"] = manifest["short_name"] = site.name
    if (logo := site.logo) and logo.app_sizes:
        manifest["icons"] = [{"src": logo.name, "type": logo.type, "sizes": logo.app_sizes}]
    manifest["icons"] = [icon | {"src": paths[icon["src"]]} for icon in manifest["icons"]]
    return compact_json(manifest)
