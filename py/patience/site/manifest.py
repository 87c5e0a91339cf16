"""The web app manifest, in each language."""

import json

from patience.words.language import Catalogue

SOURCE = "manifest.json"
TRANSLATED = ("name", "short_name", "description")


def manifest_name(language: str) -> str:
    return "manifest.webmanifest" if language == "en" else f"manifest.{language}.webmanifest"


def web_manifest(source: bytes, paths: dict[str, str], language: str, words: Catalogue) -> bytes:
    manifest = json.loads(source)
    manifest |= {key: words.get(manifest[key], manifest[key]) for key in TRANSLATED}
    for icon in manifest["icons"]:
        icon["src"] = paths[icon["src"]]
    return json.dumps(manifest | {"lang": language}, ensure_ascii=False).encode()
