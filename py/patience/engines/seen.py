"""What a player has seen, the worlds that agree with it, and the lines that show more."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from random import Random

from patience.engines.work import Line, Work
from patience.errors import PatienceError
from patience.rules.cards import UNKNOWN, Card, Cards
from patience.rules.game import Game
from patience.rules.notation import RESERVE, STOCK, Move
from patience.rules.position import Position
from patience.rules.values.home import Winning
from patience.words import say

_SLICE = 40  # positions between pauses
_PROGRESS_LIMIT = 3_000


def as_seen(game: Game, positions: Sequence[Position]) -> Position:
    """The last position of a game's history, with UNKNOWN for each card not yet seen.

    A start that has unknown cards says for itself which of the stock's have been seen.
    """
    last = positions[-1]
    columns = tuple(
        (UNKNOWN,) * hidden + column[hidden:]
        for column, hidden in zip(last.columns, last.hidden, strict=True)
    )
    # The unseen cards are those at the bottom of the stock, below the lowest it has been drawn.
    unseen = 0
    if last.stock and last.pass_number == 1 and not has_unknown(positions[0]):
        unseen = min(game.hidden_at(position, STOCK) for position in positions)
    stock = last.stock[: len(last.stock) - unseen] + (UNKNOWN,) * unseen
    reserve = (UNKNOWN,) * last.hidden_at(RESERVE) + last.reserve[-1:]
    return last._replace(columns=columns, stock=stock, reserve=reserve)


def has_unknown(position: Position) -> bool:
    return UNKNOWN in position.cards_in_play()


def has_unknown_in_view(game: Game, position: Position) -> bool:
    """Does an unknown card lie face up, where the player could name it?

    One that a draw has covered does not: a player who leaves it unnamed would draw for ever.
    """
    if position.waste and position.waste[-1] == UNKNOWN:
        return True
    if game.stock.is_face_up and position.stock and position.stock[0] == UNKNOWN:
        return True
    for column, hidden in zip(position.columns, position.hidden, strict=True):
        if UNKNOWN in column[hidden:]:
            return True
    return UNKNOWN in position.cells or UNKNOWN in position.reserve[-1:]


def coming_up(game: Game, position: Position) -> Iterator[Card]:
    """The cards that are on top of the waste now, or come there by draws and recycles alone."""
    reached = set()
    while game.draw_size and (key := game.identity(position)) not in reached:
        reached.add(key)
        yield from position.waste[-1:]
        position = played(game, position, game.stock_moves(position))


def until_shown(game: Game, seen: Position, moves: Iterable[Move]) -> list[Move]:
    """A legal line, as far as its first move that shows an unknown card."""
    line = []
    for move in moves:
        line.append(move)
        seen = game.apply_unchecked(seen, move)
        if has_unknown_in_view(game, seen):
            break
    return line


def played(game: Game, position: Position, moves: Iterable[Move]) -> Position:
    for move in moves:
        position = game.apply_unchecked(position, move)
    return position


def unseen_cards(game: Game, seen: Position) -> list[Card]:
    """The cards that the unknown ones may be, in order.

    There are more of them than places where cards that left play cannot be told from the position.
    """
    cards = Counter(game.deck)
    cards.subtract(seen.cards_in_play())
    for pile in game.foundations:
        cards.subtract(seen.cards_at(pile))
    unseen = sorted(cards.elements())
    if len(unseen) < -cards[UNKNOWN]:
        raise PatienceError(say("There are more unseen cards (??) than cards left for them."))
    return unseen


def worlds(game: Game, seen: Position) -> Iterator[Position]:
    """Endless positions that agree with what has been seen: the same ones each time."""
    unseen = unseen_cards(game, seen)
    # Only `random()` is promised to give the same numbers in every Python version.
    fraction = Random(len(unseen)).random

    def filled(cards: Cards) -> Cards:
        return tuple(next(supply) if card == UNKNOWN else card for card in cards)

    while True:
        supply = iter(sorted(unseen, key=lambda _: fraction()))
        yield seen._replace(
            columns=tuple(map(filled, seen.columns)),
            stock=filled(seen.stock),
            waste=filled(seen.waste),
            reserve=filled(seen.reserve),
        )


def lines_from(
    game: Game, seen: Position, cost: Callable[[Line, Position], int] = lambda line, _: len(line)
) -> Iterator[tuple[Line, Position, bool]]:
    """Each line, where it leads, and whether it shows a card or wins. Cheapest first."""
    reached = {game.identity(seen)}
    queue: list[tuple[int, int, Line, Position]] = [(0, 0, (), seen)]
    while queue:
        _, _, line, before = heappop(queue)
        for move in game.moves(before):
            after = game.apply_unchecked(before, move)
            if (identity := game.identity(after)) not in reached:
                reached.add(identity)
                longer = (*line, move)
                is_exit = has_unknown_in_view(game, after) or game.is_won(after)
                yield longer, after, is_exit
                if not is_exit:
                    heappush(queue, (cost(longer, after), len(reached), longer, after))


def any_progress(game: Game, seen: Position) -> Work[Line]:
    """For a game that looks lost: the shortest line that is more than shuffling, if one is near."""
    for count, (line, after, is_exit) in enumerate(lines_from(game, seen), 1):
        if is_exit or _left_to_do(game, after) < _left_to_do(game, seen):
            return line
        if count == _PROGRESS_LIMIT:
            break
        if not count % _SLICE:
            yield
    return ()


def cards_left(game: Game, position: Position) -> int:
    """How many cards must still leave play."""
    if game.winning is Winning.TABLE_CLEAR:
        singles = sum(map(bool, position.cells + position.spread))
        return sum(map(len, position.columns)) + singles + len(position.reserve)
    return len(game.deck) - position.cards_home


def _left_to_do(game: Game, position: Position) -> tuple[int, ...]:
    if game.winning is Winning.TABLE_CLEAR:
        return (cards_left(game, position),)
    reserved = len(position.reserve) + sum(map(bool, position.spread))
    return len(position.stock) + len(position.waste) + reserved, -position.cards_home
