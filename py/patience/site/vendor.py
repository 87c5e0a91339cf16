"""The parts of PyScript and Pyodide that the page loads."""

import json
import re
from collections import Counter
from pathlib import Path
from typing import Any

from patience.errors import PatienceError
from patience.site.cache import cached
from patience.site.files import Files, read_folder, write_folder
from patience.site.trimming import trimmed

FACTORY, WASM = "pyodide.asm.js", "pyodide.asm.wasm"

_SOURCE_MAP = re.compile(rb"\n?//# sourceMappingURL=\S+\s*$")
_OPTIONAL_MODULES = ("fs", "media", "web")

# Pyodide does without wasm-gc if its module does not compile. js/engine.js says where it must.
_NO_WASM_GC = rb"if(globalThis.patienceAvoidsWasmGc)throw new WebAssembly.CompileError;"
# Pyodide prepares all its 8,500 exports for extension modules, and we load none. This renumbers
# the functions that the snapshot points to, so the freezer must run the same code.
_NO_LINKING = {
    rb"updateGOT\(origExports\);": b"",
    rb";updateTableMap\(0,wasmTable\.length\)": b"",
    rb"(?<=if\(entry\.value==-1)": rb'&&!symName.startsWith("emscripten_gl")',  # nor any WebGL
}
_EXPORT = re.compile(rb'(?<=[;{])([\w$]+)=Module\["\1"\]=wasmExports\["[\w$]+"\];')
_USED_EXPORT = re.compile(rb'[eE]xports(?:\["|\.)([\w$]+)')
_ALSO_USED = (b"__heap_base", b"__stack_low", b"__main_argc_argv", b"main")
_NAME = re.compile(rb"[\w$]+")
_CHANGES = {
    "pyodide.js": {rb"(?=let \w+=await WebAssembly\.compile\()": _NO_WASM_GC},
    FACTORY: {
        rb"(?<=function getWasmTrampolineModule\(\)\{)": _NO_WASM_GC,
        # We have no use for stack switching (JSPI), which is known to crash Chromium's tab.
        rb'"Suspend(ing|er)"in WebAssembly': b"false",
        # Chromium compiles a classic script as sw.js stores it, but a module only as it runs.
        # The result is still a valid module, which is how the worker loads it.
        rb"\A": b'"use strict";',
        rb"import\.meta\.url": b"location.href",
        rb"export default ": b"globalThis.createPyodideModule=",
    },
}


def runtime_files(node_modules: Path, own_scripts: Files) -> Files:
    pyodide = node_modules / "pyodide"
    pyscript = node_modules / "@pyscript" / "core" / "dist"
    # Not every host knows that .mjs is JavaScript.
    scripts = {"pyodide.js": pyodide / "pyodide.mjs", FACTORY: pyodide / "pyodide.asm.mjs"}
    for pattern in ("core.js", "core-*.js", "error-*.js"):
        [path] = pyscript.glob(pattern)
        scripts[f"pyscript/{path.name}"] = path
    files = {name: _SOURCE_MAP.sub(b"", path.read_bytes()) for name, path in scripts.items()}
    here = Path(__file__)
    users = own_scripts | {"freezer": (here.parent / "freezer" / "freeze.mjs").read_bytes()}

    def make(folder: Path) -> None:
        files[FACTORY] = _changed(FACTORY, files[FACTORY], _NO_LINKING)
        files[FACTORY] = _without_unused_exports(files | users)
        for name, changes in _CHANGES.items():
            files[name] = _changed(name, files[name], changes)
        used = {*_ALSO_USED, *_USED_EXPORT.findall(files[FACTORY])}
        write_folder(folder, files | {WASM: trimmed((pyodide / WASM).read_bytes(), used)})

    builder = here.read_bytes() + here.with_name("trimming.py").read_bytes()
    return read_folder(cached("runtime", files | users | {"builder": builder}, make))


def factory_for_freezing(pyodide: Path) -> bytes:
    return _changed(FACTORY, (pyodide / "pyodide.asm.mjs").read_bytes(), _NO_LINKING)


def _without_unused_exports(scripts: Files) -> bytes:
    """The factory declares a variable for each export of the interpreter, and then sets it."""
    factory = scripts[FACTORY]
    elsewhere = b" ".join((scripts | {FACTORY: _EXPORT.sub(b"", factory)}).values())
    mentions = Counter(_NAME.findall(elsewhere))
    unused = {name for name in _EXPORT.findall(factory) if mentions[name] == 1}
    factory = _EXPORT.sub(lambda found: b"" if found[1] in unused else found[0], factory)
    return re.sub(rb",([\w$]+)(?=[,;])", lambda it: b"" if it[1] in unused else it[0], factory)


def _changed(name: str, script: bytes, changes: dict[bytes, bytes]) -> bytes:
    for pattern, replacement in changes.items():
        script, count = re.subn(pattern, replacement, script)
        if not count:
            raise PatienceError(f"This Pyodide's {name} has no {pattern.decode()}: see vendor.py.")
    return script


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
