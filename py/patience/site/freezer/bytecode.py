"""Compiles Python inside Pyodide, whose bytecode differs from the builder's. See freeze.mjs."""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER

_UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def standard_library(names: list[str], output: str) -> None:
    """Archives the named modules and all that they import, without their docstrings."""
    for name in names:
        try:
            import_module(name)
        except ImportError as error:
            raise ImportError(f"the page imports {name}, which Pyodide lacks ({error})") from None
    origins = [getattr(module.__spec__, "origin", "") or "" for module in sys.modules.values()]
    paths = {origin.split(".zip/")[1] for origin in origins if ".zip/" in origin}

    from zipfile import ZipFile  # only now, or it would be archived too

    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as library:
        sources = {path: library.read(path).decode() for path in paths}
    _write(sources, output, optimize=2)


def application(sources: dict[str, str], output: str) -> None:
    _write(sources, output, optimize=0)


def code_objects(sources: dict[str, str], output: str) -> None:
    """For precompiled.py."""
    codes = {
        name: compile(source, name, "exec", dont_inherit=True, optimize=2)
        for name, source in sources.items()
    }
    with open(output, "wb") as file:
        marshal.dump(codes, file)


def _write(sources: dict[str, str], output: str, optimize: int) -> None:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    with ZipFile(output, "w") as archive:
        for path, source in sorted(sources.items()):
            code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
            bytecode = _UNCHECKED_HEADER + marshal.dumps(code)
            archive.writestr(ZipInfo(path + "c"), bytecode, ZIP_DEFLATED)
