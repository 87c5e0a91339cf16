"""Compiles Python inside Pyodide, whose bytecode differs from the builder's. See freeze.mjs."""

import ast
import marshal
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from typing import Any

_UNCHECKED_HEADER = MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


def standard_library(wanted: dict[str, Any], output: str) -> None:
    """Archives the "names" and all that they import, with "hollow" in place of those "left_out"."""
    for name in wanted["names"]:
        try:
            import_module(name)
        except ImportError as error:
            raise ImportError(f"the page imports {name}, which Pyodide lacks ({error})") from None
    origins = [getattr(module.__spec__, "origin", "") or "" for module in sys.modules.values()]
    paths = {origin.split(".zip/")[1] for origin in origins if ".zip/" in origin}

    from zipfile import ZipFile  # only now, or it would be archived too

    left_out = tuple(f"{name}." for name in wanted["left_out"])
    with ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as library:
        sources = {path: library.read(path).decode() for path in paths}
    for path in sources:
        if f"{path.removesuffix('.py').replace('/', '.')}.".startswith(left_out):
            sources[path] = wanted["hollow"]
    _write(sources, output)


def application(sources: dict[str, str], output: str) -> None:
    _write(sources, output, _bare)


def code_objects(sources: dict[str, str], output: str) -> None:
    """For precompiled.py."""
    codes = {
        name: compile(source, name, "exec", dont_inherit=True, optimize=2)
        for name, source in sources.items()
    }
    with open(output, "wb") as file:
        marshal.dump(codes, file)


def _bare(source: str, path: str) -> ast.Module:
    """Without its functions' annotations, each set of which would be one more function."""
    tree = ast.parse(source, path)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            node.returns = None
        elif isinstance(node, ast.arg):
            node.annotation = None
    return tree


def _write(
    sources: dict[str, str], output: str, prepare: Callable[[str, str], ast.Module] = ast.parse
) -> None:
    from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

    with ZipFile(output, "w") as archive:
        for path, source in sorted(sources.items()):
            code = compile(prepare(source, path), path, "exec", dont_inherit=True, optimize=2)
            bytecode = _UNCHECKED_HEADER + marshal.dumps(code)
            archive.writestr(ZipInfo(path + "c"), bytecode, ZIP_DEFLATED)
