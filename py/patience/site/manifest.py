"""The web app manifest, in each language."""

import json
from typing import Any

from patience.site.branding import Felt
from patience.site.config import USUAL_NAME, USUAL_TABLE, Site
from patience.words.language import Catalogue

SOURCE = "manifest.json"
TRANSLATED = ("name", "short_name", "description")


def manifest_name(language: str) -> str:
    return "manifest.webmanifest" if language == "en" else f"manifest.{language}.webmanifest"


def web_manifest(
    source: bytes, paths: dict[str, str], language: str, words: Catalogue, own: dict[str, Any]
) -> bytes:
    """`own` is what `own_members` gives."""
    manifest = json.loads(source)
    manifest |= {key: words.get(manifest[key], manifest[key]) for key in TRANSLATED} | own
    manifest["icons"] = [icon | {"src": paths[icon["src"]]} for icon in manifest["icons"]]
    return json.dumps(manifest | {"lang": language}, ensure_ascii=False).encode()


def own_members(site: Site, felt: Felt) -> dict[str, Any]:
    """What an owner's choices replace."""
    own: dict[str, Any] = {}
    if site.name != USUAL_NAME:
        own["name"] = own["short_name"] = site.name
    if site.table != USUAL_TABLE:
        own["background_color"] = own["theme_color"] = felt.night
    if (logo := site.logo) and logo.app_sizes:
        own["icons"] = [{"src": logo.name, "type": logo.type, "sizes": logo.app_sizes}]
    return own
