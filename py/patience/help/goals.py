"""What a move is for: the first thing worth having that the moves after it need it for."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from patience.engines.advice import Advice
from patience.engines.seen import has_unknown_in_view, until_shown
from patience.help.claims import Claim, Goal, Instruction, Line, chance, telling
from patience.rules.cards import KING, UNKNOWN, Card, Cards
from patience.rules.game import Game
from patience.rules.notation import DRAW, STOCK, STOCK_MOVES, WASTE, Move
from patience.rules.position import Position
from patience.table.messages import Choice, Message
from patience.words import say

_FURTHEST = 12  # moves of cards, not counting draws, that a goal may lie ahead
_NEAR = 6  # moves within which a greater goal says more than a lesser one on the way
_RANKS = {goal: rank for rank, goal in enumerate(Goal)}  # the best first, of one move's goals
_GREATER = (Goal.COMPLETE_SUIT, Goal.TURN_UP, Goal.DIG_OUT)
_LESSER = (Goal.EMPTY, Goal.JOIN, Goal.PLAY)
_LAST_RESORTS = (Goal.FREE, Goal.FREE_CELL, Goal.CLEAR, Goal.LENGTHEN)


class Step(NamedTuple):
    """A move, by its cards."""

    cards: Cards  # those that it picks up, or both of a pair. A draw or a recycle has none
    onto: Card | None  # what they are put on, in a column or on the waste


def step_of(game: Game, position: Position, move: Move) -> Step:
    if move in STOCK_MOVES:
        return Step((), None)
    if not game.home.claims(move):
        under = position.cards_at(move.target)[-1:]
        return Step(position.cards_at(move.source)[-move.size :], under[0] if under else None)
    cards = tuple(position.cards_at(pile)[-1] for pile in game.home.piles_of(move))
    return Step(cards, position.waste[-1] if move.target == WASTE and len(cards) == 1 else None)


def goal_of(game: Game, seen: Position, line: Sequence[Move]) -> Claim | None:
    """`seen` has its unseen cards masked, so no goal names one or lies beyond the first shown."""
    moves = tuple(until_shown(game, seen, _within_reach(line)))
    positions = game.replay(seen, moves)
    needy = needing_the_first(game, seen, moves)
    at_hand = {
        _subject(goal)
        for move in game.moves(seen)
        if move not in STOCK_MOVES
        for goal in _goals(game, [seen, game.apply_unchecked(seen, move)], (move,))
    }
    goals = [
        goal
        for count in needy
        for goal in _goals(game, positions[: count + 1], moves[:count])
        if len(goal.moves) == 1 or (len(goal.moves) in needy and _subject(goal) not in at_hand)
    ]
    goals.sort(key=lambda goal: (goal.kind in _LAST_RESORTS, len(goal.moves), _rank(goal)))
    if run := _run(game, positions, moves):
        return next((g for g in goals if g.kind is Goal.TURN_UP and g.moves == run.moves), run)
    if goals and goals[0].kind in _LESSER and (goals[0].moves[1:] or goals[0].kind is Goal.PLAY):
        greater = (goal for goal in goals if goal.kind in _GREATER and len(goal.moves) <= _NEAR)
        return next(greater, goals[0])
    return goals[0] if goals else None


def advising(game: Game, seen: Position, advice: Advice, *choices: Choice) -> Message:
    """The adviser's next move, what that is for, and the chance."""
    if game.is_won(seen):
        return telling(say("The game is won."), tone="good")
    if not advice.moves:
        return telling(say("Nothing useful was found to play."), tone="bad")
    move, goal = advice.moves[0], goal_of(game, seen, advice.moves)
    claims = Instruction(game, seen, move), goal, chance(advice.chance)
    return telling(*claims, choices=choices, tone="hint", pointed=move)


def pile_of(game: Game, position: Position, card: Card, likeliest: str = "") -> str:
    """Where a card lies face up, or "" if it does not."""
    for pile in (likeliest, *game.piles) if likeliest else game.piles:
        if card in position.cards_at(pile)[game.hidden_at(position, pile) :]:
            return pile
    return ""


def _within_reach(line: Sequence[Move]) -> Iterator[Move]:
    left = _FURTHEST
    for move in line:
        left -= move not in STOCK_MOVES
        if left < 0:
            return
        yield move


def needing_the_first(game: Game, start: Position, moves: Line) -> list[int]:
    """The numbers, from 1, of the moves that cannot be made once the first is left out."""
    numbers, position, before = [1], start, start
    for index, move in enumerate(moves[1:], 1):
        before = game.apply_unchecked(before, moves[index - 1])
        if (
            not game.refusal(position, move)
            and step_of(game, position, move) == step_of(game, before, move)
            and (move not in STOCK_MOVES or position.stock == before.stock)
        ):
            position = game.apply_unchecked(position, move)
        else:
            numbers.append(index + 1)
    return numbers


def _goals(game: Game, positions: list[Position], moves: Line) -> Iterator[Claim]:
    """What the last move does. A card that it plays may have been dug out some moves before."""
    start, (before, after), move = positions[0], positions[-2:], moves[-1]

    def about(kind: Goal, card: Card, pile: str, count: int = len(moves)) -> Claim:
        return Claim(kind, moves[:count], (card,), (pile_of(game, start, card, pile),))

    if len(moves) == 1 and game.is_won(after):
        yield Claim(Goal.WIN, moves)
    if after.cards_home >= before.cards_home + KING:
        yield Claim(Goal.COMPLETE_SUIT, moves)
    for pile in (*game.tableau, *game.reserves):
        if after.hidden_at(pile) < before.hidden_at(pile):
            yield Claim(Goal.TURN_UP, moves, pile="" if game.places else pile)
    if move == DRAW and has_unknown_in_view(game, after):
        yield Claim(Goal.SEE_STOCK, moves)
    if move in STOCK_MOVES or move.source in game.foundations:
        return
    step, is_home = step_of(game, before, move), game.home.claims(move)
    sources = game.home.piles_of(move) if is_home else (move.source,)
    for card, pile in zip(step.cards, sources, strict=False):
        covered = [n for n, at in enumerate(positions[:-1], 1) if card not in _free_cards(game, at)]
        if covered[:1] == [1] and (is_home or pile == WASTE):
            if pile in (STOCK, WASTE):
                yield about(Goal.REACH, card, WASTE, covered[-1])
            elif card not in start.stock + start.waste:
                yield about(Goal.DIG_OUT, card, pile, covered[-1])
        if is_home and game.foundations:
            if len(moves) == 1 or after.cards_home > start.cards_home:
                yield about(Goal.SEND_HOME, card, pile)
        elif is_home and pile in game.tableau:
            yield about(Goal.CLEAR, card, pile)
        elif pile == WASTE and not is_home:
            yield about(Goal.PLAY, card, pile)
    if _joins_its_suit(game, before, move, step):
        if len({card.suit for card in game.deck}) > 1:
            yield about(Goal.JOIN, step.cards[0], move.source)
        elif len(moves) == 1 and after.cards_home == before.cards_home:  # every build is in suit
            yield Claim(Goal.LENGTHEN, moves, number=game.run_length(after, move.target))
    is_emptied = move.source in game.columns and not after.cards_at(move.source)
    if is_emptied and game.foundations and after.columns.count(()) > start.columns.count(()):
        yield Claim(Goal.EMPTY, moves, pile=move.source)
    was_free = game.free_piles(before)
    for pile in game.free_piles(after):
        if pile not in game.foundations and (pile in sources or pile not in was_free):
            card = after.cards_at(pile)[-1]
            if pile != move.target and card not in _free_cards(game, start):
                yield about(Goal.FREE, card, pile)
    if len(moves) == 1 and after.cells.count(None) > before.cells.count(None):
        yield Claim(Goal.FREE_CELL, moves)


def _run(game: Game, positions: list[Position], moves: Line) -> Claim | None:
    """Two or more cards played onto the waste with no draw between."""
    count = 0
    for position, move in zip(positions, moves, strict=False):
        if move.target != WASTE or not step_of(game, position, move).onto:
            break
        count += 1
    return Claim(Goal.RUN, moves[:count]) if count > 1 else None


def _joins_its_suit(game: Game, position: Position, move: Move, step: Step) -> bool:
    """Only where a card may be built on one that it will not move with."""
    card, onto, game = step.cards[0], step.onto, game.at(position)
    return (
        onto is not None
        and move.target in game.columns
        and card.suit == onto.suit
        and game.moves_with(card, onto)
        and any(not game.moves_with(rider, onto) for rider in game.riders[onto])
        and move.size == game.run_length(position, move.source)
    )


def _free_cards(game: Game, position: Position) -> list[Card]:
    cards = (position.cards_at(pile)[-1] for pile in game.free_piles(position))
    return [card for card in cards if card != UNKNOWN]


def _subject(goal: Claim) -> object:
    return goal.kind, goal.cards, goal.pile


def _rank(goal: Claim) -> int:
    assert isinstance(goal.kind, Goal)
    return _RANKS[goal.kind]
