"""The Python that the browser runs: bytecode archives, and a memory snapshot made from them."""

import json
import tempfile
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from patience.errors import PatienceError
from patience.site.cache import cached
from patience.site.files import Files, read_folder, write_folder
from patience.site.imports import module_name, outside_imports, shipped_sources
from patience.site.node import run_node
from patience.site.searches import without
from patience.site.sources import source_root
from patience.site.trimming import CUT_MODULES
from patience.site.vendor import WASM, factory_for_freezing, pyscript_sources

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
_TABLE = "patience.ui.main"  # the snapshot holds what importing this imports
_AFTER_THE_TABLE = ("patience.dealer.with_help", "patience.ui.dialogs")


class Python(NamedTuple):
    """The two halves are kept apart so that a change to the game leaves the library alone."""

    library: Files
    game: Files
    later_modules: list[str]  # what _AFTER_THE_TABLE imports, each after its own imports


def build_python(node_modules: Path, wasm: bytes) -> Python:
    """`wasm` is the interpreter as the page will have it, so the build tries that very one."""
    stock = node_modules / "pyodide"
    files = {name: (stock / name).read_bytes() for name in ("pyodide.mjs", "pyodide-lock.json")}
    files |= {"pyodide.asm.mjs": factory_for_freezing(stock), WASM: wasm}
    pyodide = cached("pyodide", files, lambda folder: write_folder(folder, files))
    sources = shipped_sources()
    pyscript = pyscript_sources(node_modules)
    tools = read_folder(_FREEZER) | {
        "pyscript": json.dumps(pyscript).encode(),
        "builder": Path(__file__).read_bytes(),
        "format": (source_root() / "js" / "snapshot.js").read_bytes(),
        "pyodide": pyodide.name.encode(),
    }
    needed = outside_imports(sources, set(_modules_in(stock / "python_stdlib.zip")))
    for name in sorted(
        name for name in needed if {name, name.split(".")[0]} & {*_LEFT_OUT, *CUT_MODULES}
    ):
        raise PatienceError(f"The page imports {name}, which the builder leaves out.")
    names = sorted({*needed, *_IMPORTED_BY_PYSCRIPT, *_IMPORTED_LATE})

    def cut_library(folder: Path) -> None:
        hollow = tools["hollow.py"].decode()
        wanted = {"names": names, "left_out": _LEFT_OUT, "hollow": hollow}
        _archive(stock, ("standard_library", wanted, folder / "python_stdlib.zip"))

    cut = cached("library", tools | {"names": " ".join(names).encode()}, cut_library)
    library = read_folder(cut)
    frozen = cached(
        "snapshot",
        tools | library | sources,
        lambda folder: _freeze_game(stock, pyodide, cut, pyscript, sources, folder),
    )
    game = read_folder(frozen)
    game["worker.py"] = b'from patience.help.worker import handle\n\n__export__ = ["handle"]\n'
    table, later = json.loads(game.pop("imported.json"))
    game["later.zip"] = without(set(table), game["patience.zip"])
    return Python(library, game, later)


def _freeze_game(
    stock: Path, pyodide: Path, cut: Path, pyscript: dict[str, str], sources: Files, folder: Path
) -> None:
    app, compiled = folder / "patience.zip", folder / "pyscript.bin"
    library = cut / "python_stdlib.zip"
    texts = {path: source.decode() for path, source in sources.items()}
    _archive(
        stock,
        ("code_objects", pyscript, compiled),  # first, so that the game cannot change its bytes
        ("application", texts, app),
    )

    # In the end everything is imported, with only the cut library to hand. So if a module is
    # missing, it is the build that fails.
    importer = (_FREEZER / "precompiled.py").read_text("utf-8") + "install('/lib/pyscript.bin')"
    code = [
        _importing(_modules_in(library)),
        f"exec({importer!r}, {{}})",
        "import sys; sys.path.append('/lib/patience.zip')",
        _importing([_TABLE]),
        "import gc; gc.collect(); sys._clear_internal_caches()",
    ]
    ours = "[name for name in sys.modules if name.startswith('patience')]"
    check = [
        f"import json; table = {ours}",
        _importing(_AFTER_THE_TABLE),
        f"later = [name for name in {ours} if name not in table]",
        "with open('/report', 'w') as file: json.dump([table, later], file)",
        _importing(_modules_in(app)),
    ]
    job = {"code": "\n".join(code), "check": "\n".join(check), "report": folder / "imported.json"}
    files, output = [app, compiled], folder / "snapshot.bin"
    _freeze(pyodide, task="snapshot", library=library, files=files, output=output, **job)
    compiled.unlink()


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
        description = Path(scratch) / "job.json"
        description.write_text(json.dumps(job, default=str))
        run_node(_FREEZER / "freeze.mjs", description, "The page's Python does not load")
