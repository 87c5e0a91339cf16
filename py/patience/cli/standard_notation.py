"""Standard FreeCell notation, as in `3a 72 ah 87v6`, and what Freecell Solver prints around it.

A move between columns leaves out its size, so it means something only in its position.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from patience.engines.seen import played
from patience.errors import NotationError, quoted
from patience.rules.game import Game
from patience.rules.notation import CELLS, COLUMNS, HOME, STOCK_MOVES, Move, move_words, parse_move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move
from patience.variants import ONE_CARD

# Freecell Solver's eighth cell is k, as h is taken.
_PILES = {str(number): pile for number, pile in enumerate(COLUMNS[:10], 1)}
_PILES |= dict(zip("abcdefgk", CELLS, strict=True)) | {"h": HOME}
_LETTERS = {pile: letter for letter, pile in _PILES.items()}
_MOVE = re.compile("(10|[1-9a-gk])(10|[1-9a-hk])(?:v([1-9a-f]))?")

RULED_LINE = re.compile("-(?:=-)+")
_REMARK = re.compile(
    r"This game is solveable\.|Total number of states checked is \d+\."
    r"|This scan generated \d+ states\."
)
_NO_SOLUTION = ("I could not solve this game", "Iterations count exceeded")
_MOST_TRIES = 200


def read_line(game: Game, position: Position, text: str) -> tuple[list[Move], str]:
    """The moves from `position`, in our notation or the standard one, and any guess made.

    Whether they are legal is not checked.
    """
    text = " ".join(text.split())
    if any(remark in text for remark in _NO_SOLUTION):
        raise NotationError("Freecell Solver found no solution, so there are no moves to play.")
    if "Move: " in text:  # with the position after each
        text = " ".join(re.findall(r"Move: (\S+)", text))
    words = move_words(_REMARK.sub(" ", RULED_LINE.sub(" ", text)))
    steps = [_step(game, word) for word in words]
    # Published solutions, and Freecell Solver's short form, leave out what their program does.
    if not any(_MOVE.fullmatch(word.lower()) for word in words):
        return steps, ""
    readings = {"": _followed(game, position, steps, _nothing, tries_runs=False)}
    if readings[""].legal < len(steps) and all(_MOVE.fullmatch(word.lower()) for word in words):
        for guess, unwritten in _CUSTOMS:
            reading = _followed(game, position, steps, unwritten, tries_runs=True)
            readings[guess] = max(readings.get(guess, reading), reading, key=_merit)
    guess = max(readings, key=lambda guess: _merit(readings[guess]))
    return readings[guess].moves, guess


class _Reading(NamedTuple):
    moves: list[Move]
    legal: int  # how many of the steps
    is_won: bool


def _merit(reading: _Reading) -> tuple[bool, int]:
    return reading.is_won, reading.legal


def _step(game: Game, word: str) -> Move:
    """Its size is 0 if the position must tell it."""
    parts = _MOVE.fullmatch(word.lower())
    if parts and (game.cell_count or not game.stock_piles):
        return Move(_PILES[parts[1]], _PILES[parts[2]], int(parts[3] or "0", 16))
    if game.cell_count and "-" not in word and word.lower() not in ("draw", "recycle"):
        raise NotationError(
            f"{quoted(word)} is not a move: write one like t3-t5x4, t3-c1 or t3-f, "
            "or like 35, 3a, 3h or 87v6."
        )
    return parse_move(word)


def _followed(
    game: Game, start: Position, steps: list[Move], unwritten: _Unwritten, *, tries_runs: bool
) -> _Reading:
    """The best way through the steps. It goes back to try a shorter run into an empty column."""
    best, waiting = _Reading([], -1, False), [(start, 0, list[Move]())]
    for _ in range(_MOST_TRIES):
        position, done, moves = waiting.pop()
        while done < len(steps):
            choices = _choices(game, position, steps[done], tries_runs)
            if not choices:
                break
            done += 1
            for other in choices[:0:-1]:
                after, line = _played(game, position, other, unwritten)
                waiting.append((after, done, moves + line))
            position, line = _played(game, position, choices[0], unwritten)
            moves += line
        rest = [step._replace(size=step.size or 1) for step in steps[done:]]
        reading = _Reading(moves + rest, done, not rest and game.is_won(position))
        best = max(best, reading, key=_merit)
        if best.is_won or not waiting:
            break
    return best


def _played(
    game: Game, position: Position, moves: list[Move], unwritten: _Unwritten
) -> tuple[Position, list[Move]]:
    position, line = played(game, position, moves), list(moves)
    while move := unwritten(game, position):
        line.append(move)
        position = game.apply_unchecked(position, move)
    return position, line


def _choices(game: Game, position: Position, step: Move, tries_runs: bool) -> list[list[Move]]:
    """The legal lines that a step may mean, the likeliest first."""
    source, target, size = step
    if step in STOCK_MOVES or source not in game.piles or target not in (*game.piles, HOME):
        return [] if game.refusal(position, step._replace(size=size or 1)) else [[step]]
    is_space = target in game.columns and not position.cards_at(target)
    longest = len(position.cards_at(source)) if tries_runs or not is_space else 1
    moves = [Move(source, target, n) for n in ([size] if size else range(longest, 0, -1))]
    if game.lifting != ONE_CARD or not {source, target} <= set(game.columns):
        return [[move] for move in moves if not game.refusal(position, move)]
    # Freecell Solver moves a run as one even where the rules take it a card at a time.
    spaces = [pile for pile in game.columns if pile != target and not position.cards_at(pile)]
    lines = (_through(spaces, *move) for move in moves if move.size <= 1 << len(spaces))
    return [line for line in lines if _is_legal(game, position, line)]


def _through(spaces: list[str], source: str, target: str, size: int) -> list[Move]:
    """A run, a card at a time: half of it waits in an empty column."""
    if size == 1:
        return [Move(source, target)]
    space, *others = spaces
    half = size // 2
    return (
        _through(others, source, space, half)
        + _through(others, source, target, size - half)
        + _through(others, space, target, half)
    )


def _is_legal(game: Game, position: Position, line: list[Move]) -> bool:
    for move in line:
        if game.refusal(position, move):
            return False
        position = game.apply_unchecked(position, move)
    return True


def _nothing(game: Game, position: Position) -> None:
    return None


def _as_microsoft(game: Game, position: Position) -> Move | None:
    """An ace or a two goes home, and any card once all that could be built on it are there."""
    for move in game.home_moves(position) if game.home.builds_up else ():
        card, home = position.cards_at(move.source)[-1], position.foundations
        if card.rank <= 2 or all(home[rider.suit] >= rider.rank for rider in game.riders[card]):
            return move
    return None


_Unwritten = Callable[[Game, Position], Move | None]

_WITH_RUNS = "A move to an empty column was read as taking a run."
_WITH_SAFE_MOVES = "The moves were read as leaving out the safe cards that go home by themselves."
_CUSTOMS: tuple[tuple[str, _Unwritten], ...] = (
    (_WITH_RUNS, _nothing),
    (_WITH_SAFE_MOVES, _as_microsoft),
    (_WITH_SAFE_MOVES, safe_home_move),
)


def has_standard_notation(game: Game) -> bool:
    """It has letters only for ten columns, the cells and home."""
    return bool(game.cells) and set(game.sources) <= _LETTERS.keys() and not game.stock_piles


def standard_words(game: Game, position: Position, moves: Iterable[Move]) -> list[str]:
    """A legal line of a game with cells."""
    words = []
    for move in moves:
        source, target, size = move
        count = f"v{size:x}" if size > 1 and not position.cards_at(target) else ""
        words.append(_LETTERS[source] + _LETTERS[target] + count)
        position = game.apply_unchecked(position, move)
    return words
