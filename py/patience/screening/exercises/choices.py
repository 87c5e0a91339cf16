"""What a position's choices are, and the proof that only one of them keeps the win."""

from __future__ import annotations

from patience.engines.solver import solve
from patience.engines.work import Verdict
from patience.help.claims import Line
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move

WIN_LIMIT, LOSS_LIMIT = 3000, 600  # positions: small, so that the tests can prove it all again


def choices(game: Game, position: Position) -> dict[Move, Position]:
    """The legal moves and where they lead. Those that differ only by the empty column are one."""
    found = {}
    for move in reversed(game.moves(position)):
        after = game.apply_unchecked(position, move)
        found[likeness(game, after)] = move, after
    return dict(sorted(found.values()))


def can_be_taken_back(game: Game, before: Position, after: Position) -> bool:
    """Does a move change nothing, or can one more move reverse it?"""
    nearby = (after, *(game.apply_unchecked(after, move) for move in game.moves(after)))
    return likeness(game, before) in {likeness(game, position) for position in nearby}


def effort_to_rule_out_others(game: Game, position: Position, answer: Move) -> int | None:
    """None unless every choice but `answer` is proved to lose.

    A move that can be taken back never loses, so a position that has one is no puzzle. Each wrong
    choice adds the number of binary digits in the size of the search that refuted it.
    """
    right = likeness(game, game.apply_unchecked(position, answer))
    others = [at for at in choices(game, position).values() if likeness(game, at) != right]
    if any(can_be_taken_back(game, position, after) for after in others):
        return None
    effort = 0
    for after in others:
        solution = solve(game, after, LOSS_LIMIT)
        if solution.verdict is not Verdict.UNWINNABLE:
            return None
        effort += 1 + solution.positions.bit_length()
    return effort


def is_winnable(game: Game, position: Position) -> bool:
    return solve(game, position, WIN_LIMIT).verdict is Verdict.WINNABLE


def has_no_stray_safe_card(game: Game, position: Position, line: Line) -> bool:
    """So that the line is the same for a player whose safe cards go home by themselves."""
    positions = game.replay(position, line)
    pairs = zip(positions, line, strict=False)
    return all(safe_home_move(game, at) in (None, move) for at, move in pairs)
