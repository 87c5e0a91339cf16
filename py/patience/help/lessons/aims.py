"""Exercises that ask for something to be done, and not only for the one move that wins."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from patience.help.claims import Line
from patience.help.lessons.exercise import Exercise
from patience.help.lessons.remarks import Point, Remark
from patience.rules.cards import Card
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import FOUNDATIONS, HOME, STOCK_MOVES, WASTE, Move
from patience.rules.position import Position
from patience.words import Words, say_counted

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


class Within(NamedTuple):
    """The claim that an aim can be reached in so many moves, and in no fewer."""

    aim: Aim
    moves: int

    @property
    def words(self) -> Words:
        aim, count = self
        if aim is Aim.SUIT:
            return say_counted(
                "Complete a suit in one move.", "Complete a suit in {count} moves.", count
            )
        if aim is Aim.SPACE:
            return say_counted(
                "Empty a column in one move.", "Empty a column in {count} moves.", count
            )
        if aim is Aim.CELL:
            return say_counted("Free a cell in one move.", "Free a cell in {count} moves.", count)
        return say_counted("Turn up a card in one move.", "Turn up a card in {count} moves.", count)


def hindrance(exercise: Exercise, position: Position, move: Move, answer: Line) -> Remark:
    """How a move that misses a puzzle's aim stands in the way of `answer`, which reaches it.

    A card is said to have to do something only if it does so in every answer.
    """
    game, start = exercise.game, position
    spoilt = game.apply_unchecked(position, move)
    for step in answer:
        card = _head(position, step)
        targets = game.cells if step.target in game.cells else (step.target,)
        same = (m for m in game.moves_from(spoilt, step.source) if m.target in targets)
        if not (instead := next((m for m in same if _head(spoilt, m) == card), None)):
            break
        position = game.apply_unchecked(position, step)
        spoilt = game.apply_unchecked(spoilt, instead)
    else:
        return Remark(Point.IDLE, (move,))
    if card == _head(start, move) or step.source == move.source:
        return Remark(Point.WAITS, (move,))
    ways, place = list(_ways_from(exercise, start)), _place(game, position, step)
    pile = FOUNDATIONS[_head(start, move).suit] if move.target == HOME else move.target
    if step.source == pile and card in start.cards_at(pile):
        kind, holds = Point.COVERS, all(card in dict(way) for way in ways)
    else:
        kind = Point.TAKES if place == _place(game, start, move) != HOME else Point.STOPS
        holds = all((card, place) in way for way in ways)
    return Remark(kind, (move,), (card,)) if holds else Remark(Point.IDLE, (move,))


def _head(position: Position, move: Move) -> Card:
    return position.cards_at(move.source)[-move.size]


def _place(game: Game, position: Position, move: Move) -> Card | str:
    """The card that a move builds on, or else a name for any pile like its target."""
    if move.target in game.columns:
        held = position.cards_at(move.target)
        return held[-1] if held else game.columns[0]
    return game.cells[0] if move.target in game.cells else HOME


def _ways_from(exercise: Exercise, position: Position) -> Iterator[list[tuple[Card, Card | str]]]:
    """For each answer that passes the position, the cards that it then moves and their places."""
    game, start = exercise.game, exercise.start()
    for line in exercise.answers:
        steps = list(zip(game.replay(start, line), line, strict=False))
        for count, (passed, _) in enumerate(steps):
            if likeness(game, passed) == likeness(game, position):
                yield [(_head(*step), _place(game, *step)) for step in steps[count:]]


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
