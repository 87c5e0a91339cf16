"""python -m patience.screening.exercises FILE (lessons GAME | puzzles GAME COUNT)"""

from argparse import ArgumentParser
from pathlib import Path

from patience.games import GAMES
from patience.screening.exercises.finder import Finder


def main() -> None:
    parser = ArgumentParser(description="Adds lessons or puzzles to FILE, from where it stopped.")
    parser.add_argument("file", type=Path, metavar="FILE")
    kinds = parser.add_subparsers(dest="kind", required=True)
    kinds.add_parser("lessons").add_argument("game", choices=GAMES)
    puzzles = kinds.add_parser("puzzles")
    puzzles.add_argument("game", choices=GAMES)
    puzzles.add_argument("count", type=int, help="how many there should be in all")
    options = parser.parse_args()
    finder = Finder(options.file)
    if options.kind == "lessons":
        found = finder.find_lessons(GAMES[options.game])
    else:
        found = finder.find_puzzles(GAMES[options.game], options.count)
    for exercise in found:
        print(exercise.game.id, exercise.record(), flush=True)


if __name__ == "__main__":
    main()
