"""Solves GAME DEAL LIMIT and prints the positions, the peak bytes and the search's part of them."""

import json
import resource
import sys
from pathlib import Path

from patience import get_game, solve


def peak_bytes() -> int:
    # On Linux, ru_maxrss starts from the parent's peak.
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak if sys.platform == "darwin" else peak * 1024


def main() -> None:
    game = get_game(sys.argv[1])
    position = game.deal(int(sys.argv[2]))
    solve(game, position, 1)  # loads the search and its tables
    before = peak_bytes()
    positions = solve(game, position, int(sys.argv[3])).positions
    print(json.dumps([positions, peak_bytes(), peak_bytes() - before]))


if __name__ == "__main__":
    main()
