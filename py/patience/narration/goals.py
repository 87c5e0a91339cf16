"""What a line of play is working towards, and how near that is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

from patience.engines.seen import played, shows_unknown
from patience.rules.card_names import SUIT_NAMES
from patience.rules.cards import KING, UNKNOWN, Card
from patience.rules.game import Game
from patience.rules.notation import DRAW, FOUNDATIONS, HOME, STOCK_MOVES, WASTE, Move
from patience.rules.pile_names import pile_name
from patience.rules.position import Position
from patience.rules.values.columns import RUNS_IN_SUIT
from patience.words import Words, say, say_counted

_NEAR = 6  # moves within which digging out a card says more than the spaces made on the way


class Aim(Enum):
    WIN = auto()
    BUILD_UP = auto()  # the card goes to its foundation
    DIG_OUT = auto()  # the card is uncovered, and is the next to go home
    REACH = auto()  # the card comes to the top of the waste, and is then played
    PLAY = auto()  # the card leaves the waste
    TURN_UP = auto()  # a face-down card of the pile turns up
    SEE_STOCK = auto()  # a draw shows cards not seen before
    EMPTY = auto()  # the pile is emptied, which makes one space more than now
    COMPLETE = auto()  # a whole suit leaves
    JOIN = auto()  # the card comes to lie on one that it can move with, as not every build does
    FREE = auto()  # the card is uncovered by the line's last move
    RUN = auto()  # that many cards leave the table for the waste, with no draw between
    CLEAR = auto()  # the card leaves the table, in a game without foundations


class Goal(NamedTuple):
    aim: Aim
    moves: int  # it is reached by the last of this many
    card: Card = UNKNOWN
    pile: str = ""


def goal_of(game: Game, seen: Position, line: Sequence[Move]) -> Goal | None:
    """`seen` has its unseen cards masked, so no goal names one or lies beyond the first shown."""
    goals = sorted(_goals(game, seen, line), key=lambda goal: goal.moves)
    if goals and goals[0].aim is Aim.CLEAR:
        return _more_than_clearing(game, seen, line) or goals[0]
    digs = [goal for goal in goals if goal.aim is Aim.DIG_OUT and goal.moves <= _NEAR]
    if digs and goals[0].aim is Aim.EMPTY and goals[0].moves > 1:
        return digs[0]
    return goals[0] if goals else _last_card_freed(game, seen, line)


def describe_goal(game: Game, seen: Position, line: Sequence[Move]) -> Words | None:
    goal = goal_of(game, seen, line)
    if goal is None:
        return None
    aim, moves, card, pile = goal
    match aim:
        case Aim.WIN:
            return say("Goal: winning the game, with this move.")
        case Aim.BUILD_UP if moves == 1:
            return say("Goal: building up the {suit}, with this move.", suit=SUIT_NAMES[card.suit])
        case Aim.BUILD_UP:
            return say_counted(
                "Goal: sending the {card} home, one move away.",
                "Goal: sending the {card} home, {count} moves away.",
                moves,
                card=card,
            )
        case Aim.DIG_OUT:
            return say_counted(
                "Goal: digging out the {card}, one move away.",
                "Goal: digging out the {card}, {count} moves away.",
                moves,
                card=card,
            )
        case Aim.REACH:
            return say_counted(
                "Goal: reaching the {card}, one move away.",
                "Goal: reaching the {card}, {count} moves away.",
                moves,
                card=card,
            )
        case Aim.PLAY:
            return say_counted(
                "Goal: bringing the {card} into play, one move away.",
                "Goal: bringing the {card} into play, {count} moves away.",
                moves,
                card=card,
            )
        case Aim.TURN_UP:
            return say_counted(
                "Goal: turning up a card in {pile}, one move away.",
                "Goal: turning up a card in {pile}, {count} moves away.",
                moves,
                pile=pile_name(pile),
            )
        case Aim.SEE_STOCK:
            return say_counted(
                "Goal: seeing more of the stock, one move away.",
                "Goal: seeing more of the stock, {count} moves away.",
                moves,
            )
        case Aim.EMPTY:
            return say_counted(
                "Goal: emptying {pile}, one move away.",
                "Goal: emptying {pile}, {count} moves away.",
                moves,
                pile=pile_name(pile),
            )
        case Aim.COMPLETE:
            return say_counted(
                "Goal: completing a suit, one move away.",
                "Goal: completing a suit, {count} moves away.",
                moves,
            )
        case Aim.JOIN:
            return say_counted(
                "Goal: joining the {card} to its suit, one move away.",
                "Goal: joining the {card} to its suit, {count} moves away.",
                moves,
                card=card,
            )
        case Aim.FREE:
            return say_counted(
                "Goal: freeing the {card}, one move away.",
                "Goal: freeing the {card}, {count} moves away.",
                moves,
                card=card,
            )
        case Aim.RUN:
            return say_counted(
                "Goal: finishing a run of cards, one move away.",
                "Goal: finishing a run of cards, {count} moves away.",
                moves,
            )
        case Aim.CLEAR:
            return say_counted(
                "Goal: clearing the {card}, one move away.",
                "Goal: clearing the {card}, {count} moves away.",
                moves,
                card=card,
            )


def _goals(game: Game, start: Position, line: Sequence[Move]) -> Iterator[Goal]:
    """The milestones until a card goes home or comes into view; of each move, the best first."""
    positions = [start]
    for count, move in enumerate(line, 1):
        before = positions[-1]
        after = game.apply_unchecked(before, move)
        if game.is_won(after) and count == 1:
            yield Goal(Aim.WIN, count)
        if after.cards_home >= before.cards_home + KING:
            yield Goal(Aim.COMPLETE, count)
        for pile in game.tableau:
            if after.hidden_at(pile) < before.hidden_at(pile):
                yield Goal(Aim.TURN_UP, count, pile=pile)
        if move not in STOCK_MOVES:
            yield from _goals_of_card(game, positions, move)
        if card := _joined(game, before, move):
            yield Goal(Aim.JOIN, count, card)
        is_space = move.source in game.columns and not after.cards_at(move.source)
        if is_space and game.foundations and after.columns.count(()) > start.columns.count(()):
            yield Goal(Aim.EMPTY, count, pile=move.source)
        if shows_unknown(game, before, after):
            if move == DRAW:
                yield Goal(Aim.SEE_STOCK, count)
            return
        if after.cards_home > start.cards_home:
            return
        positions.append(after)


def _goals_of_card(game: Game, positions: list[Position], move: Move) -> Iterator[Goal]:
    """For the card that `move` takes from the last of `positions`."""
    count, card = len(positions), positions[-1].cards_at(move.source)[-1]
    is_home = game.home.claims(move)
    if move.source in FOUNDATIONS or not (is_home or move.source == WASTE):
        return
    buried = [
        moves
        for moves, position in enumerate(positions, 1)
        if all(position.cards_at(pile)[-1] != card for pile in game.free_piles(position))
    ]
    if buried[:1] == [1] and card not in _home_cards(game, positions[0]):
        in_stock = card in positions[0].stock + positions[0].waste
        if move.source == WASTE or not in_stock:
            yield Goal(Aim.REACH if in_stock else Aim.DIG_OUT, buried[-1], card)
    if is_home:
        has_foundation = move.target == HOME and game.foundations
        yield Goal(Aim.BUILD_UP if has_foundation else Aim.CLEAR, count, card)
    else:
        yield Goal(Aim.PLAY, count, card)


def _more_than_clearing(game: Game, start: Position, line: Sequence[Move]) -> Goal | None:
    """The run that the first move begins, or else a face-up card that it frees."""
    position, length = start, 0
    while game.home.onto_waste and line[length:] and line[length] not in STOCK_MOVES:
        before, position = position, game.apply_unchecked(position, line[length])
        length += 1
        if shows_unknown(game, before, position):
            turned = (p for p in game.tableau if position.hidden_at(p) < before.hidden_at(p))
            return next((Goal(Aim.TURN_UP, length, pile=pile) for pile in turned), None)
    if length > 1:
        return Goal(Aim.RUN, length)
    after = game.apply_unchecked(start, line[0])
    was_free = {start.cards_at(pile)[-1] for pile in game.free_piles(start)}
    for pile in game.free_piles(after):
        if pile in game.tableau and (card := after.cards_at(pile)[-1]) not in was_free:
            return Goal(Aim.FREE, 1, card)
    return None


def _home_cards(game: Game, position: Position) -> set[Card]:
    return {card for pile in game.foundations for card in position.cards_at(pile)}


def _joined(game: Game, position: Position, move: Move) -> Card | None:
    """The card that a move takes from out of suit into it, where only a suit moves together."""
    if game.lifting != RUNS_IN_SUIT or move.target not in game.columns:
        return None
    card, onto = position.cards_at(move.source)[-move.size], position.cards_at(move.target)
    is_whole_run = move.size == game.run_length(position, move.source)
    return card if is_whole_run and onto and game.moves_with(card, onto[-1]) else None


def _last_card_freed(game: Game, start: Position, line: Sequence[Move]) -> Goal | None:
    """For a short line that reaches no milestone."""
    last = line[-1]
    if last.source not in game.tableau:
        return None
    left = played(game, start, line).cards_at(last.source)
    return Goal(Aim.FREE, len(line), left[-1]) if left and left[-1] != UNKNOWN else None
