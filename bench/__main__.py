"""`python -m bench [PART...] [--quick] [--game GAME]`."""

from __future__ import annotations

import argparse
import os
import platform
from importlib import import_module

from patience import GAMES

PARTS = (
    "solver",
    "game_files",
    "first_deal",
    "short_lines",
    "worker",
    "adviser",
    "review",
    "principles",
    "progress",
    "start",
    "table",
    "record",
)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python build.py bench")
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help=f"{', '.join(PARTS)} (default: all)"
    )
    parser.add_argument("--quick", action="store_true", help="use small samples")
    parser.add_argument(
        "--game",
        action="append",
        choices=GAMES,
        metavar="GAME",
        help="measure the solver or adviser on this game only; may be repeated",
    )
    options = parser.parse_intermixed_args()
    if unknown := [part for part in options.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")
    python = f"{platform.python_implementation()} {platform.python_version()}"
    print(f"{python} on {platform.system()} {platform.machine()}, {os.cpu_count()} cores\n")
    for part in options.parts or (["solver"] if options.game else PARTS):
        chosen = (
            {"game_ids": options.game} if part in ("solver", "adviser") and options.game else {}
        )
        import_module(f"bench.{part}").run(options.quick, **chosen)


if __name__ == "__main__":
    main()
