"""Puts a whole release of the site together, in memory. docs/start-up.md explains its shape."""

import base64
import hashlib
import json
import tomllib
from collections.abc import Mapping
from pathlib import Path

from patience.site import content
from patience.site.files import Files, fingerprint, read_folder
from patience.site.licences import licences
from patience.site.manifest import manifest_name, web_manifest
from patience.site.node import node_modules
from patience.site.pages import finish_page, join_style_sheets, runtime_tags
from patience.site.python import build_python
from patience.site.sources import source_root
from patience.site.translation import translations
from patience.site.vendor import pyodide_constants, runtime_files


def assemble() -> Files:
    """Every file of the site, by its path."""
    root = source_root()
    packages = node_modules()
    translated = translations(root)
    python = build_python(packages)
    data = content.data_files(root)
    scripts = read_folder(root / "js")
    service_worker, embed, words = (scripts.pop(name) for name in ("sw.js", "embed.js", "words.js"))

    site: Files = {}
    paths: dict[str, str] = {}  # where each file ended up, by the name that sources know it by

    def place(group: str, files: Files, prefix: str = "") -> None:
        folder = f"static/{group}-{fingerprint(files)}/"
        site.update({folder + name: content for name, content in files.items()})
        paths.update({prefix + name: folder + name for name in files})

    place("runtime", runtime_files(packages))
    place("library", python.library)
    place("game", python.game)
    place("data", data, "data/")
    downloads = {name: {"path": f"../../{at}", "size": len(site[at])} for name, at in paths.items()}
    languages = {"en": {"manifest": manifest_name("en")}}
    for code, translation in translated.items():
        place("words", {f"{code}.json": _compact(translation.catalogue)})
        languages[code] = {"manifest": manifest_name(code), "catalogue": paths[f"{code}.json"]}
    parts = [_constants("const", {"LANGUAGES": languages}), words, scripts.pop("language.js")]
    scripts["loader.js"] = b"(() => {\n%b})();\n" % b"".join([*parts, scripts["loader.js"]])
    place("js", scripts | {"release.js": _release_module(root, packages, downloads)}, "js/")
    pages = content.pages(root)
    styles = content.style_files(root, packages)
    pages["index.html"], styles["css/index.css"] = join_style_sheets(pages["index.html"], styles)
    place("style", styles)

    site["data/winnable.json"] = data["winnable.json"]
    embed_words = {"en": {}, **{code: each.embed for code, each in translated.items()}}
    site["embed.js"] = _constants("const", {"CATALOGUES": embed_words}) + words + embed
    for code in languages:
        catalogue = translated[code].catalogue if code in translated else {}
        site[manifest_name(code)] = web_manifest(root, paths, code, catalogue)
    site["licences.txt"] = licences(root, packages)
    pages["index.html"] = pages["index.html"].replace(b"<!-- runtime -->", runtime_tags(paths))

    release = fingerprint(site | pages | {"sw.js": service_worker})
    site |= {name: finish_page(name, page, paths, release) for name, page in pages.items()}
    hashes = {path: _integrity(content) for path, content in sorted(site.items())}
    by_language = {code: list(languages[code].values()) for code in translated}
    constants = {"RELEASE": release, "FILES": hashes, "BY_LANGUAGE": by_language}
    site["sw.js"] = _constants("const", constants) + service_worker
    return site


def _release_module(root: Path, packages: Path, downloads: dict[str, dict[str, object]]) -> bytes:
    config = tomllib.loads((root / "pyscript.toml").read_text(encoding="utf-8"))
    config["interpreter"] = config["interpreter"].removeprefix("js/")
    constants = {"FILES": downloads, "PYSCRIPT_CONFIG": config, **pyodide_constants(packages)}
    return _constants("export const", constants)


def _constants(keyword: str, values: Mapping[str, object]) -> bytes:
    lines = (f"{keyword} {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def _compact(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
