"""python -m patience.screening.exercises FILE (lessons | puzzles GAME COUNT)"""

from argparse import ArgumentParser
from pathlib import Path

from patience.games import GAMES
from patience.screening.exercises.finder import Finder


def main() -> None:
    parser = ArgumentParser(description="Adds lessons or puzzles to FILE, from where it stopped.")
    parser.add_argument("file", type=Path, metavar="FILE")
    kinds = parser.add_subparsers(dest="kind", required=True)
    kinds.add_parser("lessons")
    puzzles = kinds.add_parser("puzzles")
    open_games = [name for name, game in GAMES.items() if not (game.hides_cards or game.has_stock)]
    puzzles.add_argument("game", choices=open_games)
    puzzles.add_argument("count", type=int, help="how many there should be in all")
    options = parser.parse_args()
    finder = Finder(options.file)
    if options.kind == "lessons":
        found = finder.find_lessons()
    else:
        found = finder.find_puzzles(GAMES[options.game], options.count)
    for exercise in found:
        print(exercise.game.id, exercise.record(), flush=True)


if __name__ == "__main__":
    main()
