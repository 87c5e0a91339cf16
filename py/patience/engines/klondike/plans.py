"""Turns an order of freeing into a plan, by adding foundation steps, and a plan into moves."""

from __future__ import annotations

from heapq import heappop, heappush

from patience.engines.klondike.bits import (
    ALL,
    CARD,
    KINGS,
    SUIT_OF,
    bit_of,
    bits_in,
    foundation_cards,
    with_twins,
)
from patience.engines.klondike.board import Board, Plan, State, Stock
from patience.engines.work import Budget, Work
from patience.rules.cards import KING, Card
from patience.rules.game import Game
from patience.rules.notation import COLUMNS, DRAW, FOUNDATIONS, HOME, RECYCLE, WASTE, Move
from patience.rules.position import Position

_SLICE = 128  # positions between pauses
_HOME_COST, _TAKE_BACK_COST = 1, 4

_SPACE = 0


def plan_for(board: Board, order: list[int], budget: Budget, at_will: int = 0) -> Work[Plan | None]:
    """The plan, or None if there is none or the budget runs out.

    The stock cards of `at_will` may also go home out of turn.
    """
    seen = set()
    nodes: list[tuple[State, int, Plan]] = []  # with the node and the steps that led to each
    # Nearest the end first, then the cheapest in steps that free nothing, then the newest.
    queue = [(len(order), 0, 1, 0)]
    while queue:
        waiting, cost, negated_index, step = heappop(queue)
        state = nodes[-negated_index][0] if step else board.start
        state, steps = _settled(board, state, step, at_will)
        if state in seen:
            continue
        if budget.used >= budget.limit:
            return None
        budget.used += 1
        seen.add(state)
        index = len(nodes)
        nodes.append((state, -negated_index, steps))
        if not len(nodes) % _SLICE:
            yield
        fixed, _, home = state
        while waiting and not order[-waiting] & fixed:
            waiting -= 1
        if not waiting:
            return _steps_to(nodes, index)
        due = order[-waiting]
        builds, homeward = board.choices(state)
        for step in (-(due & homeward), due & builds):
            if step:
                heappush(queue, (waiting - 1, cost, -index, step))
        for card in bits_in(homeward & (at_will | ~fixed)):
            heappush(queue, (waiting, cost + _HOME_COST, -index, -card))
        for card in bits_in(builds & home):
            heappush(queue, (waiting, cost + _TAKE_BACK_COST, -index, card))
    return None


def _settled(board: Board, state: State, step: int, at_will: int) -> tuple[State, Plan]:
    """Takes a step, then sends every safe card home."""
    steps = []
    while True:
        if step:
            state = board.after(state, step)
            steps.append(step)
        _, face_up, home = state
        safe = foundation_cards(home)[1] & (face_up | at_will)
        if not safe:
            return state, steps
        # Any card lying on a safe one is safe too, so the lowest is uncovered.
        step = -(safe & -safe)


def _steps_to(nodes: list[tuple[State, int, Plan]], index: int) -> Plan:
    plan: Plan = []
    while index >= 0:
        _, index, steps = nodes[index]
        plan[:0] = steps
    return plan


def prerequisites(board: Board, plan: Plan) -> list[int]:
    """For each step, a mask of the earlier steps that it needs. Any order that obeys them is legal.

    Steps keep their order on each card and each foundation. Beyond that, a step uses up an
    uncovered twin or a space, and waits for the step that provided it.
    """
    state = board.start
    # For each pair of twins, and for spaces: the steps that provided those not yet used up.
    providers = {place: [0] * count for place, count in _places(board).items()}
    last_on_card: dict[int, int] = {}
    last_on_suit: dict[int, int] = {}
    needs = []
    for index, step in enumerate(plan):
        card, this = abs(step), 1 << index
        fixed, face_up, home = state
        need = last_on_card.get(card, 0)
        last_on_card[card] = this
        if step < 0 or card & home:
            need |= last_on_suit.get(SUIT_OF[card], 0)
            last_on_suit[SUIT_OF[card]] = this
        if step > 0 or card & face_up:
            need |= providers[_place_under(card) if step > 0 else with_twins(card)].pop(0)
        if card & fixed & face_up:
            shown = board.frees[card][1]
            last_on_card.update(dict.fromkeys(bits_in(shown), this))
            providers[with_twins(shown & -shown)].append(this)
        elif card & face_up:
            providers[_place_under(card)].append(this)
        elif step > 0:
            providers[with_twins(card)].append(this)
        needs.append(need)
        state = board.after(state, step)
    return needs


def _place_under(card: int) -> int:
    return with_twins(card) << 4 & ALL


def _places(board: Board) -> dict[int, int]:
    """How many of each pair of twins are uncovered at the start, and how many columns are empty."""
    face_up, loose = board.face_up, board.face_up & ~board.fixed
    places = {_SPACE: board.column_count - (face_up & (board.fixed | KINGS)).bit_count()}
    for shift in range(0, 52, 2):
        twins = 3 << shift
        places[twins] = (face_up & twins).bit_count() - (loose & twins >> 4).bit_count()
    return places


def spell(game: Game, position: Position, board: Board, plan: Plan) -> list[Move]:
    """The plan's steps as moves, with the draws and the hops between twins that they need."""
    moves = []
    pending = list(zip(range(len(plan)), plan, prerequisites(board, plan), strict=True))
    stock_cards = stock_order(board.stock, plan)
    done = 0

    def play(move: Move) -> None:
        nonlocal position
        moves.append(move)
        position = game.apply_unchecked(position, move)

    while pending:
        ready = (
            (at, step)
            for at, (_, step, need) in enumerate(pending)
            if not need & ~done and abs(step) not in stock_cards[1:]
        )
        # A hop waits while anything else can be done, since the need for it may pass.
        at = next((at for at, step in ready if step > 0 or _find(position, -step)[1] == 1), 0)
        index, step, _ = pending.pop(at)
        done |= 1 << index
        card = CARD[abs(step)]
        source, size = _find(position, abs(step))
        if source == WASTE:
            del stock_cards[0]
            while position.waste[-1:] != (card,):
                play(DRAW if position.stock else RECYCLE)
        if step > 0:
            rest = [step for _, step, _ in pending]
            play(Move(source, _target(game, position, card, rest), size))
            continue
        if size > 1:
            twin = bit_of(Card(card.rank, 3 - card.suit))
            play(Move(source, _find(position, twin)[0], size - 1))
        play(Move(source, HOME))
    return moves


def _find(position: Position, bit: int) -> tuple[str, int]:
    """The pile that a card is played from, and how many cards move with it."""
    card = CARD[bit]
    if position.foundations[card.suit] >= card.rank:
        return FOUNDATIONS[card.suit], 1
    for pile, column in zip(COLUMNS, position.columns, strict=False):
        if card in column:
            return pile, len(column) - column.index(card)
    return WASTE, 1


def _target(game: Game, position: Position, card: Card, rest: Plan) -> str:
    """Where to build a card. Of two parents, the one that stays longer saves a hop."""
    if card.rank == KING:
        return COLUMNS[position.columns.index(())]
    stays = {}
    for pile, column in zip(COLUMNS, position.columns, strict=False):
        if column and game.builds_on(card, column[-1]):
            leaving = -bit_of(column[-1])
            stays[pile] = rest.index(leaving) if leaving in rest else len(rest)
    return max(stays, key=stays.__getitem__)


def stock_order(stock: Stock, plan: Plan) -> list[int]:
    """The stock's cards, as the plan takes them."""
    return [card for card in dict.fromkeys(map(abs, plan)) if card & stock.cards]
