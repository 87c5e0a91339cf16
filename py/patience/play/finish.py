"""Finish: the moves that the game makes for the player once nothing is left to decide."""

from __future__ import annotations

from patience.rules.game import Game
from patience.rules.notation import HOME, RECYCLE, WASTE, Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move

_POSITIONS_A_PASS = 500


def is_ready_to_finish(game: Game, position: Position) -> bool:
    """May Finish be offered here, once a line to the end is proved?"""
    if position.cards_hidden or not game.home.builds_up or game.is_won(position):
        return False
    if position.stock and not (game.draw_size == 1 and game.pass_limit is None):
        return False
    if game.has_stock and game.shows_only_what_was_built:
        return True
    return sweep_home(game, position) is not None


def sweep_home(game: Game, position: Position) -> list[Move] | None:
    """A replayed line that wins by playing cards home and turning the stock, if there is one."""
    start, line = position, []
    seen: set[Position] = set()
    while not game.is_won(position):
        moves = _lowest_first(game, position) or game.stock_moves(position)
        if not moves or game.identity(position) in seen:
            return None
        seen.add(game.identity(position))
        line.append(moves[0])
        position = game.apply_unchecked(position, moves[0])
    return line if game.is_won(game.replay(start, line)[-1]) else None


def with_fewest_recycles(game: Game, position: Position, line: list[Move]) -> list[Move]:
    """`line`, or a win that costs the player fewer recycles, if a short look finds one."""
    for recycles in range(line.count(RECYCLE)):
        if thriftier := _win_within(game, position, recycles):
            return thriftier
    return line


def _win_within(game: Game, start: Position, recycles: int) -> list[Move] | None:
    last_pass = start.pass_number + recycles
    waiting: list[tuple[Position, list[Move]]] = [(start, [])]
    seen = {start}
    for _ in range(_POSITIONS_A_PASS):
        if not waiting:
            break
        position, line = waiting.pop()
        if game.is_won(position):
            return line
        for move in reversed(_worth_trying(game, position)):
            after = game.apply_unchecked(position, move)
            if after not in seen and after.pass_number <= last_pass:
                seen.add(after)
                waiting.append((after, [*line, move]))
    return None


def _worth_trying(game: Game, position: Position) -> list[Move]:
    """Whatever takes a card off the waste comes first."""
    if safe := safe_home_move(game, position):
        return [safe]
    from_waste = list(game.moves_from(position, WASTE))
    homeward = [move for move in _lowest_first(game, position) if move.source != WASTE]
    making_room = [
        move
        for source in (*game.columns, *game.foundations)
        for move in game.moves_from(position, source)
        if move.target != HOME and not from_waste and _makes_room(game, position, move)
    ]
    return from_waste + making_room + homeward + game.stock_moves(position)


def _makes_room(game: Game, position: Position, move: Move) -> bool:
    after = game.apply_unchecked(position, move)
    return any(game.moves_from(after, WASTE))


def _lowest_first(game: Game, position: Position) -> list[Move]:
    def height(move: Move) -> tuple[int, int]:
        card = position.cards_at(move.source)[-1]
        return position.height_of(card), card.suit

    return sorted(game.home_moves(position), key=height)
