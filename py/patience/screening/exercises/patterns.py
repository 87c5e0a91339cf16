"""Scripted lessons: positions of a winnable deal that show a piece of advice, and bear it out."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from typing import NamedTuple

from patience.engines.advice import Grade
from patience.engines.adviser import appraise_steps
from patience.engines.seen import as_seen
from patience.engines.solver import solve
from patience.engines.work import run_to_end
from patience.games import SiteGame
from patience.help.claims import Line
from patience.help.lessons.exercise import Exercise
from patience.rules.cards import Cards
from patience.rules.likeness import likeness
from patience.rules.notation import STOCK_MOVES
from patience.rules.position import Position
from patience.rules.safety import safe_home_move
from patience.screening.exercises.choices import (
    WIN_LIMIT,
    effort_to_rule_out_others,
    has_no_stray_safe_card,
    is_winnable,
)

_MOST_POSITIONS = 200  # of one deal
_CLEAR_GAP = 0.05  # in the adviser's chance, so that a small change to it leaves the lesson true


class Sighting(NamedTuple):
    """What a pattern sees in a position. The fields are those of an `Exercise`."""

    answer: Line
    traps: Line = ()
    cards: Cards = ()
    detour: Line = ()


# It is shown only the cards that the player has seen.
Pattern = Callable[[SiteGame, Position], Iterator[Sighting]]


def lesson_in(game: SiteGame, deal: int, patterns: dict[str, Pattern]) -> Exercise | None:
    """The first that is borne out. No two lessons share a deal."""
    for moves, history in _ways_in(game, deal):
        position = history[-1]
        if position.columns.count(()) > 1 or safe_home_move(game, position):
            continue
        seen = as_seen(game, history)
        for lesson, pattern in patterns.items():
            match list(pattern(game, seen)):
                case [(answer, traps, cards, detour)]:
                    found = Exercise(game, deal, moves, answer, lesson, traps, detour, cards)
                    if _is_borne_out(found, position, seen):
                        return found
    return None


def _ways_in(game: SiteGame, deal: int) -> Iterator[tuple[Line, list[Position]]]:
    """The first half of the winning line. Without a stock, also the lines that branch from it.

    There a lesson needs a position with only one way on, and the best line seldom has one.
    """
    start = game.deal(deal)
    line = solve(game, start, WIN_LIMIT).moves
    positions = game.replay(start, line)
    waiting = deque((line[:at], positions[: at + 1]) for at in range(len(line) // 2))
    known = {likeness(game, position) for position in positions}
    for _ in range(_MOST_POSITIONS):
        if not waiting:
            return
        moves, history = waiting.popleft()
        yield moves, history
        if game.has_stock or not all(history[-1].columns):
            continue
        for move in game.moves(history[-1]):
            after = game.apply_unchecked(history[-1], move)
            if (key := likeness(game, after)) not in known:
                known.add(key)
                waiting.append(((*moves, move), [*history, after]))


def _is_borne_out(found: Exercise, position: Position, seen: Position) -> bool:
    game = found.game
    if not all(has_no_stray_safe_card(game, position, it) for it in (found.answer, found.detour)):
        return False
    if found.is_only_win:
        is_right = bool(effort_to_rule_out_others(game, position, found.answer[0]))
    else:
        is_right = _is_favoured(found, seen)
    end = game.replay(position, found.answer)[-1]
    return is_right and is_winnable(game, end)


def _is_favoured(found: Exercise, seen: Position) -> bool:
    """By the cards in view. A draw can be made up for, so the adviser holds it against nobody."""
    game, first = found.game, found.answer[0]
    if traps := [trap for trap in found.traps if trap not in STOCK_MOVES]:
        few = run_to_end(appraise_steps(game, seen, [first, *traps])).estimates[1:]
        if any(trap.grade is Grade.SOUND or trap.gap < _CLEAR_GAP for trap in few):
            return False
    return run_to_end(appraise_steps(game, seen)).of(first).gap == 0
