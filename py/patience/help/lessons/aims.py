"""Exercises that ask for something to be done, and not only for the one move that wins."""

from __future__ import annotations

from collections import deque
from enum import Enum

from patience.help.claims import Line
from patience.rules.cards import Card
from patience.rules.game import Game
from patience.rules.notation import HOME, STOCK_MOVES, WASTE, Move
from patience.rules.position import Position
from patience.words import Words, joined, say, say_counted

NO_DRAWING = say("Leave the stock alone.")
_MOST_POSITIONS = 400


class Aim(Enum):
    """What a puzzle asks for, in so many moves and without a draw."""

    SUIT = "suit"
    SPACE = "space"
    CELL = "cell"
    TURN = "turn"

    def is_reached(self, start: Position, position: Position) -> bool:
        if self is Aim.SUIT:
            return position.cards_home > start.cards_home
        if self is Aim.SPACE:
            return position.columns.count(()) > start.columns.count(())
        if self is Aim.CELL:
            return position.cells.count(None) > start.cells.count(None)
        return position.hidden != start.hidden

    def task(self, game: Game, count: int) -> Words:
        if self is Aim.SUIT:
            task = say_counted(
                "Complete a suit in one move.", "Complete a suit in {count} moves.", count
            )
        elif self is Aim.SPACE:
            task = say_counted(
                "Empty a column in one move.", "Empty a column in {count} moves.", count
            )
        elif self is Aim.CELL:
            task = say_counted("Free a cell in one move.", "Free a cell in {count} moves.", count)
        else:
            task = say_counted(
                "Turn up a card in one move.", "Turn up a card in {count} moves.", count
            )
        return joined(task, NO_DRAWING if game.has_stock else None)


def hindrance(game: Game, position: Position, move: Move, answer: Line) -> Words:
    """How a move that misses a puzzle's aim stands in the way of an answer that reaches it."""
    moved, spoilt = _head(position, move), game.apply_unchecked(position, move)
    for step in answer:
        card = _head(position, step)
        targets = game.cells if step.target in game.cells else (step.target,)
        same = (m for m in game.moves_from(spoilt, step.source) if m.target in targets)
        if not (instead := next((m for m in same if _head(spoilt, m) == card), None)):
            return _obstacle(game, move, moved, step, card)
        position = game.apply_unchecked(position, step)
        spoilt = game.apply_unchecked(spoilt, instead)
    return say("It spends a move, and gets no nearer.")


def _head(position: Position, move: Move) -> Card:
    return position.cards_at(move.source)[-move.size]


def _obstacle(game: Game, move: Move, moved: Card, step: Move, card: Card) -> Words:
    """`step`, which moves `card`, is the first of the answer that the move has made impossible."""
    is_on_foundation = move.target == HOME and step.source in game.foundations
    if card == moved or step.source == move.source:
        return say("That card has to go somewhere else, or wait.")
    if step.source == move.target or (is_on_foundation and card.suit == moved.suit):
        return say("It covers the {card}, which has to move.", card=card)
    if step.target == move.target:
        return say("It takes the place that the {card} needs.", card=card)
    return say("It stops the {card} from going where it has to.", card=card)


def way_home_from_stock(game: Game, start: Position, card: Card) -> Line | None:
    """The shortest way to send a card of the stock home by drawing and playing from the waste."""
    waiting: deque[tuple[Line, Position]] = deque([((), start)])
    reached = {game.identity(start)}
    while waiting and len(reached) < _MOST_POSITIONS:
        line, position = waiting.popleft()
        if card not in position.cards_in_play():
            return line
        if position.waste[-1:] == (card,) and not game.refusal(position, Move(WASTE, HOME)):
            return *line, Move(WASTE, HOME)
        takes = sum(move not in STOCK_MOVES for move in line)
        plays = game.moves_from(position, WASTE) if not takes else ()
        for move in (*plays, *game.stock_moves(position)):
            after = game.apply_unchecked(position, move)
            if game.identity(after) not in reached:
                reached.add(game.identity(after))
                waiting.append(((*line, move), after))
    return None
