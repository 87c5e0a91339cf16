"""Puts a release together from its parts, in memory. docs/start-up.md explains its shape."""

import base64
import hashlib
import json
from collections.abc import Mapping

from patience.site.files import Files, fingerprint, inside
from patience.site.manifest import SOURCE as MANIFEST
from patience.site.manifest import manifest_name, web_manifest
from patience.site.pages import finish_page, join_style_sheets, runtime_tags

_PACKED = ".bin"  # gzipped by the builder, as hosts do not compress what they do not know


class _Static:
    """Files in folders that are named after their content."""

    def __init__(self) -> None:
        self.files: Files = {}
        self.paths: dict[str, str] = {}  # by the name that sources know a file by

    def place(self, group: str, files: Files, prefix: str = "") -> None:
        folder = f"static/{group}-{fingerprint(files)}/"
        self.files |= {folder + name: content for name, content in files.items()}
        self.paths |= {prefix + name: folder + name for name in files}


def assemble(parts: Files, winnable: bytes) -> Files:
    """Every file of the site, by its path. See parts.py for the parts."""
    parts = dict(sorted(parts.items()))
    scripts, styles, pages, other = (inside(parts, at) for at in ("js", "style", "pages", "other"))
    service_worker, embed, words = (scripts.pop(name) for name in ("sw.js", "embed.js", "words.js"))
    catalogues = {name.removesuffix(".json"): data for name, data in inside(parts, "words").items()}

    static = _Static()
    for group in ("runtime", "library", "game", "learning"):
        static.place(group, inside(parts, group))
    static.place("data", {"winnable.json": winnable}, "data/")
    downloads = {name: _described(at, static.files[at]) for name, at in static.paths.items()}

    pages["index.html"], styles["css/index.css"] = join_style_sheets(pages["index.html"], styles)
    static.place("style", _without_unused_sheets(styles, pages))
    pictures = [f"../../{at}" for at in static.paths.values() if at.endswith(".svg")]

    languages = {"en": {"manifest": manifest_name("en")}}
    for code, catalogue in catalogues.items():
        static.place("words", {f"{code}.json": catalogue})
        path = static.paths[f"{code}.json"]
        languages[code] = {"manifest": manifest_name(code), "catalogue": path}

    loader = _constants({"LANGUAGES": languages}) + words + scripts.pop("language.js")
    scripts["loader.js"] = b"(() => {\n%b})();\n" % (loader + scripts["loader.js"])
    constants = {"FILES": downloads, "PICTURES": pictures, **json.loads(other["constants.json"])}
    static.place("js", scripts | {"release.js": _constants(constants, "export const")}, "js/")

    embed_words = {"en": {}, **json.loads(other["embed-words.json"])}
    site = static.files | {
        "data/winnable.json": winnable,
        "embed.js": _constants({"CATALOGUES": embed_words}) + words + embed,
        "licences.txt": other["licences.txt"],
    }
    for code in languages:
        translated = json.loads(catalogues.get(code, b"{}"))
        site[manifest_name(code)] = web_manifest(other[MANIFEST], static.paths, code, translated)
    tags = runtime_tags(static.paths)
    pages["index.html"] = pages["index.html"].replace(b"<!-- runtime -->", tags)

    release = fingerprint(site | pages | {"sw.js": service_worker})
    site |= {name: finish_page(name, page, static.paths, release) for name, page in pages.items()}
    stored = {
        "RELEASE": release,
        "FILES": {path: _integrity(content) for path, content in sorted(site.items())},
        "BY_LANGUAGE": {code: list(languages[code].values()) for code in catalogues},
    }
    return site | {"sw.js": _constants(stored) + service_worker}


def _described(path: str, content: bytes) -> dict[str, object]:
    """For js/download.js. A gzip file ends with its unpacked size."""
    described: dict[str, object] = {"path": f"../../{path}", "size": len(content)}
    if path.endswith(_PACKED):
        described["unpacked"] = int.from_bytes(content[-4:], "little")
    return described


def _without_unused_sheets(styles: Files, pages: Files) -> Files:
    html = b"".join(pages.values())
    return {
        name: content
        for name, content in styles.items()
        if not name.endswith(".css") or name.encode() in html
    }


def _constants(values: Mapping[str, object], keyword: str = "const") -> bytes:
    lines = (f"{keyword} {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
