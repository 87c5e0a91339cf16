"""Imports point one way, and what is particular to a game stays in that game's modules."""

import ast
import sys
from graphlib import TopologicalSorter
from pathlib import Path

from patience import GAMES

PACKAGE = Path(__file__).parents[2] / "py" / "patience"

ORDER = """words errors text_files rules variants engines games play narration
record table help dealer ui"""
LAYERS = [{part} for part in ORDER.split()]
TOOLS = {"__main__", "cli", "screening", "site"}  # never shipped to the browser
MAY_IMPORT = {part: set().union(*LAYERS[: n + 1]) for n, row in enumerate(LAYERS) for part in row}
MAY_IMPORT |= dict.fromkeys(TOOLS, MAY_IMPORT["dealer"] | TOOLS)
MAY_IMPORT["__init__"] = MAY_IMPORT["dealer"]
BROWSER = {"js", "pyodide", "pyodide_js", "pyscript"}


def nodes():
    """Every syntax node in the package, with its file and the part that the file belongs to."""
    for path in sorted(PACKAGE.rglob("*.py")):
        file = path.relative_to(PACKAGE)
        for node in ast.walk(ast.parse(path.read_bytes())):
            yield file, file.parts[0].removesuffix(".py"), node


def imports():
    for file, part, node in nodes():
        if isinstance(node, ast.Import):
            yield from ((file, part, alias.name.split(".")) for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            parents = ["patience", *file.parts][: -node.level] if node.level else []
            module = parents + (node.module.split(".") if node.module else [])
            yield from ((file, part, [*module, alias.name]) for alias in node.names)


def test_imports_point_down_the_layers():
    inner = [
        (file, part, name[1]) for file, part, name in imports() if name[:-1][:1] == ["patience"]
    ]
    assert len(inner) > 100
    assert [(str(file), used) for file, part, used in inner if used not in MAY_IMPORT[part]] == []


def test_only_the_ui_touches_the_browser():
    assert {part for _, part, name in imports() if name[0] in BROWSER} == {"ui"}


def test_what_runs_in_the_browser_needs_only_the_standard_library():
    allowed = sys.stdlib_module_names | BROWSER | {"patience"}
    assert {name[0] for _, part, name in imports() if part not in TOOLS} <= allowed


def test_shared_code_never_asks_which_game_it_is():
    families = {game.id: game.family for game in GAMES.values()}
    families |= {family: family for family in families.values()}
    asking = [
        f"{file}:{node.lineno}"
        for file, _, node in nodes()
        if isinstance(node, ast.Compare | ast.MatchValue)
        for value in ast.walk(node)
        if isinstance(value, ast.Constant) and value.value in families
        if families[value.value].replace("-", "_") not in str(file)
    ]
    assert asking == []


def test_no_modules_import_each_other_in_a_circle():
    modules = {
        ".".join(["patience", *path.relative_to(PACKAGE).with_suffix("").parts]).removesuffix(
            ".__init__"
        ): path.relative_to(PACKAGE)
        for path in PACKAGE.rglob("*.py")
    }
    graph = {file: set() for file in modules.values()}
    for file, _, name in imports():
        if used := modules.get(".".join(name)) or modules.get(".".join(name[:-1])):
            graph[file].add(used)
    assert sum(map(len, graph.values())) > 300
    TopologicalSorter(graph).prepare()  # raises CycleError, which names the circle
