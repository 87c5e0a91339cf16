"""Puzzles: positions on a deal's winning line at which every other choice loses."""

from __future__ import annotations

from patience.engines.solver import solve
from patience.games import SiteGame
from patience.help.lessons.exercise import Exercise
from patience.rules.safety import safe_home_move
from patience.screening.exercises.choices import WIN_LIMIT, choices, effort_to_rule_out_others

_FEWEST_CHOICES = 3
_LAST_MOVE = 16  # later in a game there is nearly always room for a harmless move


def puzzle_in(game: SiteGame, deal: int) -> Exercise | None:
    """The first along the solver's line. Sending a safe card home is too plain an answer."""
    start = game.deal(deal)
    line = solve(game, start, WIN_LIMIT).moves[:_LAST_MOVE]
    for index, (position, answer) in enumerate(zip(game.replay(start, line), line, strict=False)):
        if position.columns.count(()) > 1:
            break
        if len(choices(game, position)) < _FEWEST_CHOICES or safe_home_move(game, position):
            continue
        if effort := effort_to_rule_out_others(game, position, answer):
            return Exercise(game, deal, line[:index], (answer,), effort=effort)
    return None
