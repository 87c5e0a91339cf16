"""`python -m tools.adviser WORK [NETWORK...]`: fits the networks named, and ships all in WORK.

WORK keeps the compiled players and the weights as floats. Training goes on from the network there,
or else from the shipped one. It needs GCC or Clang. The method is in docs/contributing/adviser.md.
"""

from __future__ import annotations

import argparse
import subprocess
from array import array
from base64 import b64decode, b64encode
from pathlib import Path
from runpy import run_path
from textwrap import fill
from typing import NamedTuple

_HERE = Path(__file__).parent
_ENGINES = _HERE.parents[1] / "py" / "patience" / "engines"
_COMPILE = ("cc", "-O3", "-march=native", "-ffast-math", "-funroll-loops")
_HEADING = '"""The networks\' weights, written by `python -m tools.adviser`."""\n'


class Recipe(NamedTuple):
    model: str  # both the C file and the package
    games: int
    positions: int  # searched for each decision
    rate: float  # of learning, at first
    rules: tuple[int, ...]


RECIPES = {
    "OPEN": Recipe("klondike", 900_000, 40, 0.0009, (1, 0)),
    "ENDLESS": Recipe("klondike", 950_000, 60, 0.0005, (3, 0)),
    "LIMITED": Recipe("klondike", 400_000, 100, 0.0008, (3, 3)),
    "ONE_SUIT": Recipe("spider", 25_000, 150, 0.002, (1,)),
    "TWO_SUITS": Recipe("spider", 25_000, 200, 0.002, (2,)),
    "FOUR_SUITS": Recipe("spider", 110_000, 200, 0.002, (4,)),
}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.adviser", description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("networks", nargs="*", metavar="NETWORK", help=", ".join(RECIPES))
    parser.add_argument("--games", type=int, help="how many to play")
    parser.add_argument("--positions", type=int, help="how many to search for each decision")
    parser.add_argument("--rate", type=float, help="to learn at; 0 only measures")
    parser.add_argument("--afresh", action="store_true", help="start from random weights")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := [name for name in options.networks if name not in RECIPES]:
        parser.error(f"there is no network {unknown[0]!r}: choose from {', '.join(RECIPES)}")
    options.work.mkdir(parents=True, exist_ok=True)
    for name in options.networks:
        model, games, positions, rate, rules = RECIPES[name]
        player = options.work.resolve() / model
        subprocess.run([*_COMPILE, _HERE / f"{model}.c", "-o", player, "-lm"], check=True)
        if options.afresh:
            (options.work / name).unlink(missing_ok=True)
        elif not (options.work / name).exists():
            unship(name, options.work / name, model)
        games, positions = options.games or games, options.positions or positions
        rate = rate if options.rate is None else options.rate
        numbers = (games, rate, options.seed, positions, *rules)
        subprocess.run([player, options.work / name, *map(str, numbers)], check=True)
    for name, recipe in RECIPES.items():
        if (options.work / name).exists():
            _ship(name, options.work / name, _ENGINES / recipe.model / "networks.py")


def unship(name: str, floats: Path, model: str) -> None:
    """Writes a shipped network as the floats that a trainer starts from."""
    text = run_path(str(_ENGINES / model / "networks.py"))[name]
    floats.write_bytes(array("f", (byte / 64 for byte in array("b", b64decode(text)))).tobytes())


def _ship(name: str, floats: Path, module: Path) -> None:
    """Rewrites one network in its module, as signed bytes that count 64ths."""
    weights = array("b", (round(64 * weight) for weight in array("f", floats.read_bytes())))
    blocks = module.read_text().split("\n\n")[1:] if module.exists() else []
    texts = {block.split()[0]: block.strip() for block in blocks}
    texts[name] = f'{name} = """\n{fill(b64encode(weights).decode(), 100)}\n"""'
    module.write_text("\n".join([_HEADING, *(texts[key] + "\n" for key in sorted(texts))]))


if __name__ == "__main__":
    main()
