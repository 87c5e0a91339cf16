"""The parts of PyScript and Pyodide that the page loads."""

import json
import re
from pathlib import Path
from typing import Any

from patience.site.files import Files

FACTORY = "pyodide.asm.js"

_SOURCE_MAP = re.compile(rb"\n?//# sourceMappingURL=\S+\s*$")
_OPTIONAL_MODULES = ("fs", "media", "web")


def runtime_files(node_modules: Path) -> Files:
    pyodide = node_modules / "pyodide"
    pyscript = node_modules / "@pyscript" / "core" / "dist"
    # Not every host knows that .mjs is JavaScript.
    scripts = {"pyodide.js": pyodide / "pyodide.mjs", FACTORY: pyodide / "pyodide.asm.mjs"}
    for pattern in ("core.js", "core-*.js", "error-*.js"):
        [path] = pyscript.glob(pattern)
        scripts[f"pyscript/{path.name}"] = path
    files = {name: _SOURCE_MAP.sub(b"", path.read_bytes()) for name, path in scripts.items()}
    files[FACTORY] = _as_classic_script(files[FACTORY])
    return files | {"pyodide.asm.wasm": (pyodide / "pyodide.asm.wasm").read_bytes()}


def _as_classic_script(module: bytes) -> bytes:
    """Chromium compiles a classic script as sw.js stores it, but a module only as it runs.

    The result is still a valid module, which is how the worker loads it.
    """
    script = module.replace(b"import.meta.url", b"location.href")
    return b'"use strict";' + script.replace(b"export default ", b"globalThis.createPyodideModule=")


def pyscript_sources(node_modules: Path) -> dict[str, str]:
    """The modules that `import pyscript` runs, by name."""
    folder = node_modules / "@pyscript" / "core" / "src" / "stdlib" / "pyscript"
    return {
        f"pyscript.{path.stem}".removesuffix(".__init__"): path.read_text(encoding="utf-8")
        for path in sorted(folder.glob("*.py"))
        if path.stem not in _OPTIONAL_MODULES
    }


def pyodide_constants(node_modules: Path) -> dict[str, Any]:
    """What js/interpreter.js must know of Pyodide. Its lock file is cut to list no packages."""
    package, lock = (
        json.loads((node_modules / "pyodide" / name).read_bytes())
        for name in ("package.json", "pyodide-lock.json")
    )
    return {"PYODIDE_VERSION": package["version"], "LOCK_FILE": lock | {"packages": {}}}
