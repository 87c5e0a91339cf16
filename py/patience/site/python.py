"""The Python that the browser runs: bytecode archives, and a memory snapshot made from them."""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from patience.errors import PatienceError
from patience.site.cache import cached
from patience.site.files import Files, read_folder
from patience.site.imports import module_name, outside_imports, shipped_sources
from patience.site.node import run_node
from patience.site.sources import source_root
from patience.site.vendor import factory_for_freezing, pyscript_sources

_FREEZER = Path(__file__).with_name("freezer")

_IMPORTED_BY_PYSCRIPT = ("asyncio", "base64", "html", "inspect", "json", "pathlib")
# The standard library imports these in the middle of functions that any program may reach.
_IMPORTED_LATE = ("annotationlib", "copy", "encodings.ascii", "heapq", "traceback", "warnings")
# Pyodide and asyncio import these for packages, files, sockets and processes, and we have none.
_LEFT_OUT = (
    *("bz2", "compression", "lzma", "shutil", "tempfile", "zipfile", "html.entities", "locale"),
    *("_ssl", "selectors", "socket", "ssl", "subprocess", "asyncio.base_subprocess"),
    *("asyncio.selector_events", "asyncio.sslproto", "asyncio.streams", "asyncio.subprocess"),
    "asyncio.trsock",
)
_MOSTLY_FOR_THE_WORKER = "patience.engines."


class Python(NamedTuple):
    """The two halves are kept apart so that a change to the game leaves the library alone."""

    library: Files
    game: Files


def build_python(node_modules: Path) -> Python:
    pyodide = node_modules / "pyodide"
    sources = shipped_sources()
    pyscript = pyscript_sources(node_modules)
    tools = read_folder(_FREEZER) | {
        "pyscript": json.dumps(pyscript).encode(),
        "builder": Path(__file__).read_bytes(),
        "format": (source_root() / "js" / "snapshot.js").read_bytes(),
        "pyodide": factory_for_freezing(pyodide),
    }
    needed = outside_imports(sources, set(_modules_in(pyodide / "python_stdlib.zip")))
    for name in sorted(name for name in needed if {name, name.split(".")[0]} & {*_LEFT_OUT}):
        raise PatienceError(f"The page imports {name}, which site/python.py leaves out.")
    names = sorted({*needed, *_IMPORTED_BY_PYSCRIPT, *_IMPORTED_LATE})

    def cut_library(folder: Path) -> None:
        hollow = tools["hollow.py"].decode()
        wanted = {"names": names, "left_out": _LEFT_OUT, "hollow": hollow}
        _archive(pyodide, ("standard_library", wanted, folder / "python_stdlib.zip"))

    cut = cached("library", tools | {"names": " ".join(names).encode()}, cut_library)
    library = read_folder(cut)
    frozen = cached(
        "snapshot",
        tools | library | sources,
        lambda folder: _freeze_game(pyodide, cut / "python_stdlib.zip", pyscript, sources, folder),
    )
    game = read_folder(frozen)
    game["worker.py"] = b'from patience.help.worker import handle\n\n__export__ = ["handle"]\n'
    return Python(library, game)


def _freeze_game(
    pyodide: Path, library: Path, pyscript: dict[str, str], sources: Files, folder: Path
) -> None:
    app, compiled = folder / "patience.zip", folder / "pyscript.bin"
    texts = {path: source.decode() for path, source in sources.items()}
    solver = {path: text for path, text in texts.items() if _is_for_worker(module_name(path))}
    _archive(
        pyodide,
        ("code_objects", pyscript, compiled),  # first, so that the game cannot change its bytes
        ("application", texts, app),
        ("application", solver, folder / "solver.zip"),
    )

    # In the end everything is imported, with only the cut library to hand. So if a module is
    # missing, it is the build that fails.
    modules = _modules_in(app)
    page = [name for name in modules if not _is_for_worker(name)]
    importer = (_FREEZER / "precompiled.py").read_text("utf-8") + "install('/lib/pyscript.bin')"
    code = [
        _importing(_modules_in(library)),
        f"exec({importer!r}, {{}})",
        "import sys; sys.path.append('/lib/patience.zip')",
        _importing(page),
        "import gc; gc.collect(); sys._clear_internal_caches()",
    ]
    job = {"code": "\n".join(code), "check": _importing(modules), "output": folder / "snapshot.bin"}
    _freeze(pyodide, task="snapshot", library=library, files=[app, compiled], **job)
    compiled.unlink()


def _is_for_worker(module: str) -> bool:
    """Of the solver and the adviser, the page gets only what it imports: no family's folder."""
    return module.startswith(_MOSTLY_FOR_THE_WORKER)


def _importing(names: Iterable[str]) -> str:
    return "".join(f"__import__({name!r})\n" for name in names)


def _modules_in(archive: Path) -> list[str]:
    with ZipFile(archive) as opened:
        return [module_name(path) for path in opened.namelist() if path.endswith((".py", ".pyc"))]


def _archive(pyodide: Path, *calls: tuple[str, object, Path]) -> None:
    """Each call is a function of bytecode.py, its input, and where its archive goes."""
    _freeze(pyodide, task="archive", calls=calls)


def _freeze(pyodide: Path, **job: object) -> None:
    job |= {"pyodide": pyodide, "format": source_root() / "js" / "snapshot.js"}
    with tempfile.TemporaryDirectory() as scratch:
        description, factory = Path(scratch) / "job.json", Path(scratch) / "pyodide.asm.mjs"
        factory.write_bytes(factory_for_freezing(pyodide))
        description.write_text(json.dumps(job | {"factory": factory}, default=str))
        run_node(_FREEZER / "freeze.mjs", description, "The page's Python does not load")
