"""Makes the parts of a release from the sources. An installed package carries them ready made.

This is the half of a build that needs Node.js and Babel. release.py is the other half.
"""

import re
import tempfile
import tomllib
from collections.abc import Callable
from pathlib import Path

from patience.site.art import write_art
from patience.site.art.letters import letter_entries
from patience.site.files import Files, compact_json, read_folder
from patience.site.licences import licences
from patience.site.node import node_modules
from patience.site.python import build_python
from patience.site.sources import source_root
from patience.site.translation import translations
from patience.site.vendor import WASM, pyodide_constants, runtime_files

_STYLE_COMMENT = re.compile(rb"/\*.*?\*/", re.DOTALL)
_SCRIPT_COMMENT = re.compile(rb"^ *//.*\n|^ */\*(?:(?!\*/)[\s\S])*\*/\n", re.MULTILINE)
_IMPORT = re.compile(rb'@import "(.+?)";')
_MASK = re.compile(rb"(?<=[\s{;])mask(?:-(?:image|position|repeat|size))?:[^;{}]*")


def make_parts() -> Files:
    """Each file's first folder says what kind of part it is."""
    root = source_root()
    packages = node_modules()
    translated = translations(root)
    scripts, constants = _scripts(root), _constants(root, packages)
    runtime = runtime_files(packages, scripts)
    python = build_python(packages, runtime[WASM])
    folders = {
        "runtime": runtime,
        "library": python.library,
        "game": python.game,
        "qr": {"qr.js": (packages / "uqr" / "dist" / "index.mjs").read_bytes()},
        "learning": {"exercises.json": (root / "data" / "exercises.json").read_bytes()},
        "js": scripts,
        "style": _styles(root) | _written_by(lambda folder: write_art(folder, packages)),
        "pages": read_folder(root / "templates")
        | {"index.html": (root / "index.html").read_bytes()},
        "previews": read_folder(root / "previews"),
        "words": {
            f"{code}.json": compact_json({**it.catalogue, **letter_entries(code)})
            for code, it in translated.items()
        },
        "page-words": {
            f"{code}.json": compact_json([it.pages, it.customs]) for code, it in translated.items()
        },
        "other": {
            "constants.json": compact_json(constants | {"LATER_MODULES": python.later_modules}),
            "embed-words.json": compact_json({code: it.embed for code, it in translated.items()}),
            "licences.txt": licences(root, packages),
            "manifest.json": (root / "manifest.json").read_bytes(),
        },
    }
    return {f"{kind}/{name}": data for kind in folders for name, data in folders[kind].items()}


def _scripts(root: Path) -> Files:
    """Without the comments that have lines to themselves."""
    sources = read_folder(root / "js").items()
    return {
        name: _SCRIPT_COMMENT.sub(b"", source) for name, source in sources if name.endswith(".js")
    }


def _styles(root: Path) -> Files:
    """With their imports joined. Chrome knows masks only by a prefix until version 120."""
    sheets, styles = read_folder(root / "css"), {}
    for name in ("index.css", "article.css"):
        joined = _IMPORT.sub(lambda line: sheets[line[1].decode()], sheets[name])
        styles[f"css/{name}"] = _MASK.sub(rb"-webkit-\g<0>; \g<0>", _STYLE_COMMENT.sub(b"", joined))
    return styles


def _constants(root: Path, packages: Path) -> dict[str, object]:
    config = tomllib.loads((root / "pyscript.toml").read_text(encoding="utf-8"))
    config["interpreter"] = config["interpreter"].removeprefix("js/")
    return {"PYSCRIPT_CONFIG": config, **pyodide_constants(packages)}


def _written_by(write: Callable[[Path], None]) -> Files:
    with tempfile.TemporaryDirectory() as scratch:
        write(Path(scratch))
        return read_folder(Path(scratch))
