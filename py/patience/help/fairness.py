"""Sets what the solver knows beside what the player could see.

These searches are handed both the position and its masked form, and the adviser only the second.
"""

from __future__ import annotations

from collections.abc import Generator, Sequence
from typing import NamedTuple

from patience.engines.advice import Grade
from patience.engines.adviser import advise_steps, appraise_steps
from patience.engines.seen import has_unknown, played, until_shown
from patience.engines.solver import Solution, solving
from patience.engines.work import Verdict
from patience.help.claims import Blame, Line, Mark
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.position import Position

_FAVOURITE_LIMIT, _OTHER_LIMIT = 20_000, 5_000
_RUNNERS_UP = 3


class Plan(NamedTuple):
    line: Line  # to the win
    settled: int  # the moves that are decided, before the cards in view are weighed again
    tempting: Line = ()  # what the cards in view favour in its place, if that is proved to lose

    def after(self, count: int) -> Plan:
        """What is left of it after some of its moves."""
        tempting = self.tempting[count:] if self.tempting[:count] == self.line[:count] else ()
        return Plan(self.line[count:], self.settled - count, tempting)


class Ruling(NamedTuple):
    blame: Blame
    plan: Plan  # what would have kept the win


class Others(NamedTuple):
    plans: tuple[Plan, ...]  # the best first
    are_the_rest_lost: bool


def plan_fairly(
    game: Game, position: Position, seen: Position, proved: Line
) -> Generator[None, None, Plan]:
    """Of the ways to keep the win, the one that the cards in view favour."""
    if not has_unknown(seen):
        return Plan(proved, len(proved))
    favourite = (yield from advise_steps(game, seen)).moves
    if not favourite:
        return _plan(game, seen, proved)
    if favourite == proved[: len(favourite)]:
        return Plan(proved, len(favourite))
    outcome = yield from _after(game, position, favourite, _FAVOURITE_LIMIT)
    if outcome.verdict is Verdict.WINNABLE:
        return Plan(favourite + outcome.moves, len(favourite))
    ranked = sorted((yield from appraise_steps(game, seen)).estimates, key=lambda one: one.gap)
    plans = [_plan(game, seen, proved)]
    for estimate in [one for one in ranked if one.moves != favourite][:_RUNNERS_UP]:
        other = yield from _after(game, position, estimate.moves, _OTHER_LIMIT)
        if other.verdict is Verdict.WINNABLE and _goes_forward(
            game, position, estimate.moves, other
        ):
            plans.append(_plan(game, seen, estimate.moves + other.moves))
    lines = [plan.line[: plan.settled] for plan in plans]
    *winning, _ = (yield from appraise_steps(game, seen, [*lines, favourite])).estimates
    _, plan = min(zip(winning, plans, strict=True), key=lambda pair: pair[0].gap)
    return plan if outcome.verdict is Verdict.UNKNOWN else plan._replace(tempting=favourite)


def find_others(
    game: Game, position: Position, seen: Position, shown: Move
) -> Generator[None, None, Others]:
    """Other moves that keep the win, get somewhere, and are no mistake by the cards in view."""
    plans, are_lost = [], True
    for move in distinct_moves(game, position, shown):
        other = yield from _after(game, position, (move,), _OTHER_LIMIT)
        are_lost = are_lost and other.verdict is Verdict.UNWINNABLE
        if other.verdict is Verdict.WINNABLE and _goes_forward(game, position, (move,), other):
            plans.append(_plan(game, seen, (move, *other.moves)))
    plans.sort(key=lambda plan: len(plan.line))
    if plans and has_unknown(seen):
        lines = [plan.line[: plan.settled] for plan in plans]
        estimates = (yield from appraise_steps(game, seen, [*lines, shown])).estimates
        ranked = sorted(zip(estimates, plans, strict=False), key=lambda pair: pair[0].gap)
        plans = [plan for estimate, plan in ranked if estimate.grade is not Grade.MISTAKE]
    return Others(tuple(plans), are_lost)


def rule_on(
    game: Game, before: Position, seen: Position, move: Move, proved: Line
) -> Generator[None, None, Ruling]:
    """Judges the move that lost a game, which `proved` would have won."""
    plan = yield from plan_fairly(game, before, seen, proved)
    if not has_unknown(seen):
        return Ruling(Blame.MISTAKE, plan)
    lines = [plan.line[: plan.settled], *((other,) for other in game.moves(seen))]
    appraisal = yield from appraise_steps(game, seen, lines)
    made = appraisal.of(move)
    if made.grade is Grade.SOUND:
        return Ruling(Blame.UNLUCKY, plan)
    if made.grade is Grade.DOUBTFUL:
        return Ruling(Blame.CLOSE_CALL, plan)
    is_no_better = plan.tempting and appraisal.estimates[0].gap >= made.gap
    return Ruling(Blame.NO_GOOD_CHOICE if is_no_better else Blame.MISTAKE, plan)


def mark(game: Game, seen: Position, move: Move) -> Generator[None, None, Mark | None]:
    """For a move that kept the win."""
    appraisal = yield from appraise_steps(game, seen, [move, *distinct_moves(game, seen, move)])
    if appraisal.of(move).grade is Grade.MISTAKE:
        return Mark.POOR
    is_obvious = move in STOCK_MOVES or game.home.claims(move)
    return Mark.GOOD_FIND if appraisal.is_hard_to_find(move) and not is_obvious else None


def distinct_moves(game: Game, position: Position, besides: Move) -> list[Move]:
    """The other moves, leaving out those that differ only by which empty pile they use."""
    reached = {likeness(game, at) for at in (position, game.apply_unchecked(position, besides))}
    moves = []
    for move in game.moves(position):
        if (key := likeness(game, game.apply_unchecked(position, move))) not in reached:
            reached.add(key)
            moves.append(move)
    return moves


def _plan(game: Game, seen: Position, line: Line) -> Plan:
    """Following it until a card is shown is progress that cannot be undone, so hints never loop."""
    return Plan(line, len(until_shown(game, seen, line)))


def _after(
    game: Game, position: Position, moves: Sequence[Move], limit: int
) -> Generator[None, None, Solution]:
    return solving(game, played(game, position, moves), limit)


def _goes_forward(game: Game, position: Position, moves: Line, rest: Solution) -> bool:
    """Or does the line only come back to where it began?"""
    start = likeness(game, position)
    soon = game.replay(position, moves + rest.moves[:8])[1:]
    return all(likeness(game, later) != start for later in soon)
