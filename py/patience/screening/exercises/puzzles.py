"""Puzzles: positions on a deal's winning line at which most choices fail."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from itertools import product

from patience.engines.seen import as_seen
from patience.engines.solver import solve
from patience.games import SiteGame
from patience.help.claims import Line
from patience.help.lessons.aims import Aim
from patience.help.lessons.exercise import Exercise
from patience.rules.cards import UNKNOWN
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import STOCK_MOVES
from patience.rules.position import Position
from patience.rules.safety import safe_home_move
from patience.screening.exercises.choices import (
    WIN_LIMIT,
    choices,
    effort_to_rule_out_others,
    has_no_stray_safe_card,
    is_winnable,
)

_FEWEST_CHOICES = 3
_LAST_MOVE = 16  # later in a game there is nearly always room for a harmless move
_SHORTEST, _LONGEST = 3, 5  # moves to an aim
_MOST_ANSWERS, _MOST_FIRST_MOVES = 4, 2
_MOST_TRIED = 1_500  # moves, so that the tests can try them all again


def puzzle_in(game: SiteGame, deal: int) -> Exercise | None:
    """Where a loss may be hidden, or cells make most moves harmless, it sets an aim."""
    line = solve(game, game.deal(deal), WIN_LIMIT).moves
    only_win = None if game.has_unseen_cards else _only_win_in(game, deal, line)
    return only_win or _aim_puzzle_in(game, deal, line)


def _only_win_in(game: SiteGame, deal: int, line: Line) -> Exercise | None:
    """The first along the solver's line. Sending a safe card home is too plain an answer."""
    start, line = game.deal(deal), line[:_LAST_MOVE]
    for index, (position, answer) in enumerate(zip(game.replay(start, line), line, strict=False)):
        if position.columns.count(()) > 1:
            break
        if len(choices(game, position)) < _FEWEST_CHOICES or safe_home_move(game, position):
            continue
        if effort := effort_to_rule_out_others(game, position, answer):
            return Exercise(game, deal, line[:index], (answer,), effort=effort)
    return None


def _aim_puzzle_in(game: SiteGame, deal: int, line: Line) -> Exercise | None:
    """The first place on the solver's line where something is a few moves off, and easy to miss."""
    positions = game.replay(game.deal(deal), line)
    if game.home.takes_whole_suits:
        aims = [Aim.SUIT, Aim.SPACE, Aim.TURN][deal % 3 :]  # deals begin with each, for variety
    else:
        aims = [Aim.CELL, Aim.SPACE] * bool(game.cells) + [Aim.TURN] * game.hides_cards
    for aim, length in product(aims, range(_LONGEST, _SHORTEST - 1, -1)):
        for index in _before_reaching(aim, line, positions, length):
            found = Exercise(game, deal, line[:index], (), aim=aim.value)
            if puzzle := _aim_puzzle(found, positions[index]):
                return puzzle
    return None


def _before_reaching(aim: Aim, line: Line, positions: list[Position], length: int) -> Iterator[int]:
    """Where the line is `length` moves from the aim, with no draw and no surprise on the way."""
    for index, start in enumerate(positions[:-length]):
        *between, end = positions[index + 1 : index + length + 1]
        is_plain = not set(STOCK_MOVES) & set(line[index : index + length]) and not any(
            aim.is_reached(start, at) or at.hidden != start.hidden for at in between
        )
        is_clear = aim in (Aim.SUIT, Aim.TURN) or all(start.columns)
        is_clear = is_clear and start.cells.count(None) <= (aim is Aim.SPACE)
        if is_plain and is_clear and aim.is_reached(start, end) and start.columns.count(()) < 2:
            yield index


def _aim_puzzle(found: Exercise, start: Position) -> Exercise | None:
    game, aim = found.game, Aim(found.aim)
    if safe_home_move(game, start):
        return None
    lines = shortest_lines(game, start, aim)
    if not 0 < len(lines) <= _MOST_ANSWERS or len(lines[0]) < _SHORTEST:
        return None
    right = {likeness(game, game.apply_unchecked(start, line[0])) for line in lines}
    wrong = [
        move
        for move, after in choices(game, start).items()
        if move not in STOCK_MOVES and likeness(game, after) not in right
    ]
    if len(right) > _MOST_FIRST_MOVES or len(wrong) < _FEWEST_CHOICES - 1:
        return None
    if not all(
        is_in_view(game, start, it) and has_no_stray_safe_card(game, start, it) for it in lines
    ):
        return None
    if not all(is_winnable(game, game.replay(start, line)[-1]) for line in lines):
        return None
    effort = 10 * len(lines[0]) + len(wrong) - len(lines)
    return found._replace(answer=lines[0], others=tuple(lines[1:]), effort=effort)


def shortest_lines(game: Game, start: Position, aim: Aim) -> list[Line]:
    """Every one that reaches the aim without a draw. None if that takes too long a search."""
    layer: dict[Hashable, tuple[Position, list[Line]]] = {likeness(game, start): (start, [()])}
    reached, tried = set(layer), 0
    for _ in range(_LONGEST):
        following: dict[Hashable, tuple[Position, list[Line]]] = {}
        for position, lines in layer.values():
            for move, after in choices(game, position).items():
                key, tried = likeness(game, after), tried + 1
                if move in STOCK_MOVES or key in reached:
                    continue
                # Lines that meet with their columns in another order go on under other names.
                first, known = following.setdefault(key, (after, []))
                if first != after:
                    first, known = following.setdefault((key, after), (after, []))
                known += [(*line, move) for line in lines]
            if tried > _MOST_TRIED:
                return []
        ends = (lines for at, lines in following.values() if aim.is_reached(start, at))
        if found := [line for lines in ends for line in lines]:
            return sorted(found)
        layer = following
        reached.update(layer)
    return []


def is_in_view(game: Game, start: Position, line: Line) -> bool:
    """Can it be found from the face-up cards? The waste shows only its top one."""
    covered = (UNKNOWN,) * len(start.waste[:-1])
    seen = as_seen(game, [start])._replace(waste=covered + start.waste[-1:])
    for move in line:
        if game.refusal(seen, move) or seen.hidden != start.hidden:
            return False
        seen = game.apply_unchecked(seen, move)
    return True
