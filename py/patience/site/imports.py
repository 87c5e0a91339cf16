"""Which of our modules go to the browser, and what they import."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache

from patience.errors import PatienceError
from patience.games.files import SHIPPED
from patience.site.files import Files, read_folder
from patience.site.sources import PACKAGE

_SHIPPED_PACKAGES = (
    *("words", "rules", "engines", "games", "play"),
    *("narration", "record", "table", "help", "dealer", "ui"),
)
_GIVEN_BY_THE_RUNTIME = ("js", "polyscript", "pyodide_js", "pyscript")


def shipped_sources() -> Files:
    files = {f"patience/{path.name}": path.read_bytes() for path in PACKAGE.glob("*.py")}
    del files["patience/__main__.py"], files["patience/text_files.py"]
    for name in _SHIPPED_PACKAGES:
        files |= read_folder(PACKAGE / name, f"patience/{name}/")
    files["patience/games/files.py"] = f"SHIPPED = {SHIPPED!r}\n".encode()
    return {path: source for path, source in sorted(files.items()) if path.endswith(".py")}


def module_name(path: str) -> str:
    return path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")


def outside_imports(sources: Files, library: set[str]) -> set[str]:
    """The modules that the sources need from Pyodide, whose Python modules are `library`.

    Imports inside functions count too. Raises if one names a module of ours that is not shipped.
    """
    ours = {module_name(path) for path in sources}
    unshipped = {f"patience.{path.stem}" for path in PACKAGE.iterdir()} - ours
    needed: set[str] = set()
    for path, source in sources.items():
        try:
            tree = ast.parse(source, path)
        except SyntaxError as error:
            raise PatienceError(f"{path}, line {error.lineno}: {error.msg}.") from error
        for module, members in _imports(tree, path):
            submodules = {f"{module}.{member}" for member in members}
            top = module.partition(".")[0]
            if top == "patience":
                for name in sorted({module} - ours | submodules & unshipped):
                    raise PatienceError(f"{path} imports {name}, which is not sent to the browser.")
            elif top not in _GIVEN_BY_THE_RUNTIME:
                needed |= {module} | (submodules & library)
    return needed


def reached_from(modules: Iterable[str], sources: Files) -> set[str]:
    """Those modules and every one of ours that they may import, with the packages they lie in."""
    paths = {module_name(path): path for path in sources}
    reached: set[str] = set()
    waiting = list(modules)
    while waiting:
        name = waiting.pop()
        if name in paths and name not in reached:
            reached.add(name)
            waiting += [name.rpartition(".")[0], *_named_in(paths[name], sources[paths[name]])]
    return reached


@cache
def _named_in(path: str, source: bytes) -> list[str]:
    imported = _imports(ast.parse(source, path), path)
    return [
        name
        for module, members in imported
        for name in (module, *(f"{module}.{member}" for member in members))
    ]


def _imports(node: ast.AST, path: str) -> Iterator[tuple[str, list[str]]]:
    """Each module imported under the node, with the names taken from it."""
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Import(names=names):
            yield from ((alias.name, []) for alias in names)
        case ast.ImportFrom(module=module, names=names, level=level):
            package = path.split("/")[:-level] if level else []
            yield ".".join(filter(None, [*package, module])), [alias.name for alias in names]
        case ast.Call(
            func=ast.Name(id="import_module" | "__import__") | ast.Attribute(attr="import_module"),
            args=[ast.Constant(value=str(name)), *_],
        ):
            yield name, []
        case ast.If(test=ast.Name(id="TYPE_CHECKING"), orelse=otherwise):
            children = [*otherwise]
    for child in children:
        yield from _imports(child, path)
