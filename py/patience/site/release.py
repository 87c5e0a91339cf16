"""Puts a whole release of the site together, in memory. docs/start-up.md explains its shape."""

import base64
import hashlib
import json
import tomllib
from pathlib import Path

from patience.site import content
from patience.site.files import Files, fingerprint, read_folder
from patience.site.licences import licences
from patience.site.node import node_modules
from patience.site.pages import finish_page, join_style_sheets, runtime_tags, web_manifest
from patience.site.python import build_python
from patience.site.sources import source_root
from patience.site.vendor import pyodide_constants, runtime_files


def assemble() -> Files:
    """Every file of the site, by its path."""
    root = source_root()
    packages = node_modules()
    python = build_python(packages)
    data = content.data_files(root)
    scripts = read_folder(root / "js")
    service_worker, embed = scripts.pop("sw.js"), scripts.pop("embed.js")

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
    place("js", scripts | {"release.js": _release_module(root, packages, downloads)}, "js/")
    pages = content.pages(root)
    styles = content.style_files(root, packages)
    pages["index.html"], styles["css/index.css"] = join_style_sheets(pages["index.html"], styles)
    place("style", styles)

    site["data/winnable.json"] = data["winnable.json"]
    site["embed.js"] = embed
    site["manifest.webmanifest"] = web_manifest(paths)
    site["licences.txt"] = licences(root, packages)
    pages["index.html"] = pages["index.html"].replace(b"<!-- runtime -->", runtime_tags(paths))

    release = fingerprint(site | pages | {"sw.js": service_worker})
    site |= {name: finish_page(name, page, paths, release) for name, page in pages.items()}
    hashes = {path: _integrity(content) for path, content in sorted(site.items())}
    site["sw.js"] = _constants("const", {"RELEASE": release, "FILES": hashes}) + service_worker
    return site


def _release_module(root: Path, packages: Path, downloads: dict[str, dict[str, object]]) -> bytes:
    config = tomllib.loads((root / "pyscript.toml").read_text(encoding="utf-8"))
    config["interpreter"] = config["interpreter"].removeprefix("js/")
    constants = {"FILES": downloads, "PYSCRIPT_CONFIG": config, **pyodide_constants(packages)}
    return _constants("export const", constants)


def _constants(keyword: str, values: dict[str, object]) -> bytes:
    lines = (f"{keyword} {name} = {json.dumps(value)};\n" for name, value in values.items())
    return "".join(lines).encode()


def _integrity(content: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(content).digest()).decode()
