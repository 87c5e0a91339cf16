"""Lessons that need no pattern of their own: the principle's test picks the position."""

from __future__ import annotations

from collections.abc import Iterable

from patience.engines.seen import as_seen
from patience.engines.solver import solve
from patience.games import SiteGame
from patience.help.lessons.exercise import Exercise
from patience.help.principles import principles_of, slip_of
from patience.help.principles.view import Play, View
from patience.rules.likeness import likeness
from patience.rules.notation import DRAW, HOME, STOCK_MOVES, Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move
from patience.screening.exercises.choices import WIN_LIMIT, choices, is_winnable

_MOST_ANSWERS, _MOST_CHOICES = 2, 12
_SHORT_WASTE = 7


def principled_lesson_in(game: SiteGame, deal: int, names: Iterable[str]) -> Exercise | None:
    """The first place on the solver's line where one of these principles decides the move."""
    start = game.deal(deal)
    line = solve(game, start, WIN_LIMIT).moves
    for index, position in enumerate(game.replay(start, line[: len(line) * 3 // 4])):
        if (position.columns.count(()) > 1 and game.foundations) or safe_home_move(game, position):
            continue
        options = real_choices(game, position)
        breaks = broken_by_each(game, position, options) if len(options) <= _MOST_CHOICES else {}
        answers = keeping_all(breaks)
        # On a later pass the stock counts as seen, but whoever opens the lesson has not seen it.
        if not 0 < len(answers) <= _MOST_ANSWERS or position.pass_number > 1:
            continue
        for name in names:
            is_named = any(ids[:1] == [name] for ids in breaks.values())
            is_decisive = is_named and _can_be_shown(name, position, answers)
            if is_decisive and all(is_winnable(game, options[move]) for move in answers):
                answer, *others = ((move,) for move in answers)
                return Exercise(game, deal, line[:index], answer, name, others=tuple(others))
    return None


def real_choices(game: SiteGame, position: Position) -> dict[Move, Position]:
    """Less those that only step between two cells, two empty columns or two like cards."""
    view, here = View(game, position, ()), likeness(game, position)

    def is_shuffling(play: Play) -> bool:
        is_placed = play.uncovers is not None and play.card in view.riders[play.uncovers]
        is_sideways = is_placed and play.onto is not None and game.home.builds_up
        return is_sideways or play.move.source in game.foundations

    return {
        move: after
        for move, after in choices(game, position).items()
        if likeness(game, after) != here and not is_shuffling(view.play(move))
    }


def broken_by_each(game: SiteGame, start: Position, moves: Iterable[Move]) -> dict[Move, list[str]]:
    """The ids of the principles that each move breaks."""
    view = View(game, as_seen(game, [start]), game.moves(start))
    principles = principles_of(game)
    return {move: [it.id for it in principles if slip_of(it, view, move)] for move in moves}


def keeping_all(breaks: dict[Move, list[str]]) -> list[Move]:
    """Moves of cards if there are any, and otherwise the draw."""
    keeping = [move for move, names in breaks.items() if not names]
    return [move for move in keeping if move not in STOCK_MOVES] or keeping


def _can_be_shown(name: str, position: Position, answers: list[Move]) -> bool:
    if name == "count":  # its task lists the ranks that have gone, as numbers
        ranks = {card.rank for card in position.waste}
        return len(position.waste) <= _SHORT_WASTE and ranks <= set(range(2, 11))
    if name in ("purpose", "partners"):  # they say when to leave a card be
        return answers == [DRAW]
    # A card that can go home is played without a thought, which would teach nothing.
    return not any(move in STOCK_MOVES or move.target == HOME for move in answers)
