"""Why a move lost and what to play instead, found by setting it beside a way to win."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from itertools import accumulate, takewhile
from typing import NamedTuple

from patience.engines.seen import as_seen, coming_up, played, until_shown
from patience.engines.solver import DEFAULT_LIMIT, solving
from patience.engines.work import Work
from patience.help.claims import Claim, Cost, Fact, Goal, Instruction, Line
from patience.help.goals import Step, goal_of, needing_the_first, pile_of, step_of
from patience.rules.cards import UNKNOWN, Card, Cards
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import DRAW, STOCK_MOVES, WASTE, Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move

_MOST_POSITIONS, _SLICE = 4_000, 30  # tried to prove that a card can never be played
_SLIGHT_GAINS = (Goal.SEND_HOME, Goal.PLAY, Goal.FREE, Goal.FREE_CELL, Goal.CLEAR, Goal.LENGTHEN)
_LONGEST_PLAN = 12  # moves of cards, not counting draws
_FURTHEST_BROUGHT_FORWARD = 60


class Explanation(NamedTuple):
    cost: Claim
    win: Line = ()  # in place of the move
    plan: Line = ()  # the start of that, as far as it makes its point
    advice: tuple[Claim | Instruction, ...] = ()  # how the plan begins, and what that gains
    needs_hindsight: bool = False  # the plan plays a card that had not been seen


def why_lost(
    game: Game,
    before: Position,
    move: Move,
    seen: Position | None = None,
    win: Line = (),
    keeps_order: bool = False,
) -> Work[Explanation]:
    """For a move that is known to lose where `win` wins. It names only cards of `seen`.

    With `keeps_order`, the start of `win` is what the cards in view favoured. It then gives way
    only to a plan that needs no unseen card.
    """
    seen = seen or as_seen(game, [before])
    win = win or (yield from solving(game, before, DEFAULT_LIMIT)).moves
    if not win:
        return Explanation(Claim(Cost.UNEXPLAINED, (move,)))
    after = game.apply_unchecked(before, move)
    playable = yield from _ever_played(game, after)
    costs = list(_Comparison(game, before, seen, move, win, playable).costs())
    cost = min(costs, key=_weakness, default=Claim(Cost.UNEXPLAINED, (move,)))
    if cost.kind in (Cost.STUCK, Cost.UNEXPLAINED) and not game.moves(after):
        cost = cost._replace(kind=Cost.NO_MOVES, cards=(), lie_in=(), is_for_good=False)
    point = len(cost.moves) - 1  # the number of the win's move that the cost speaks of
    if 0 < point <= _FURTHEST_BROUGHT_FORWARD:
        direct, length = _brought_forward(game, before, win, point)
        yield
        if not keeps_order or _is_in_view(game, seen, direct[:length]):
            win, point = direct, length
    first = len(_draws_that_begin(win)) + 1
    if not keeps_order and first != point and first <= len(win):
        win, _ = _brought_forward(game, before, win, first)
    return _with_plan(game, before, seen, Explanation(cost, win), point)


def _weakness(cost: Claim) -> tuple[bool, bool, int]:
    """Best is what the move itself can be seen to do, then what is proved, then what is nearest."""
    return cost.kind is Cost.STUCK, not cost.is_for_good, len(cost.moves)


def _ever_played(game: Game, start: Position) -> Work[set[Card] | None]:
    """The cards that some play moves, or None if there is too much play to try it all.

    Safe cards go home at once, which only frees more.
    """
    cards: set[Card] = set()
    waiting, reached = [start], {likeness(game, start)}
    while waiting:
        position = waiting.pop()
        safe = safe_home_move(game, position)
        for move in [safe] if safe else game.moves(position):
            cards.update(step_of(game, position, move).cards)
            after = game.apply_unchecked(position, move)
            if (key := likeness(game, after)) not in reached:
                if len(reached) == _MOST_POSITIONS:
                    return None
                reached.add(key)
                waiting.append(after)
                if not len(reached) % _SLICE:
                    yield
    return cards


class _Comparison:
    """Finds the steps of a win that a losing move stands in the way of.

    Two decks hold equal cards, so each card is copied, and then followed by its identity.
    """

    def __init__(
        self,
        game: Game,
        before: Position,
        seen: Position,
        move: Move,
        win: Line,
        playable: set[Card] | None,
    ) -> None:
        self._game, self._move, self._win, self._playable = game, move, win, playable
        start = self._start = before._replace(
            columns=tuple(map(_copied, before.columns)),
            stock=_copied(before.stock),
            waste=_copied(before.waste),
            reserve=_copied(before.reserve),
        )
        self._piles = {
            id(card): "" if known == UNKNOWN else pile
            for pile in game.piles
            for card, known in zip(start.cards_at(pile), seen.cards_at(pile), strict=True)
        }
        self._positions = game.replay(start, win)
        self._steps = [step_of(game, *pair) for pair in zip(self._positions, win, strict=False)]
        self._made = step_of(game, start, move)

    def costs(self) -> Iterator[Claim]:
        game, move, made = self._game, self._move, self._made
        if move in STOCK_MOVES:
            yield from self._of_drawing()
        elif game.home.claims(move):
            yield from self._of_leaving()
        elif not made.onto:
            yield from self._of_filling()
        if made.onto:
            yield from self._of_covering(made.cards[0], made.onto)
        if move.source == WASTE and made.cards and game.draw_size > 1:
            yield from self._of_taking_from_the_waste()
        for index, card in self._stuck():
            yield self._claim(Cost.STUCK, index, card)

    def _of_drawing(self) -> Iterator[Claim]:
        for index, step in enumerate(takewhile(lambda step: step.cards, self._steps)):
            for card in filter(self._is_seen, self._heads(index, step)):
                yield self._claim(Cost.DRAW, index, card)

    def _of_leaving(self) -> Iterator[Claim]:
        gone, after = self._made.cards, self._game.apply_unchecked(self._start, self._move)
        for index, step in enumerate(self._steps):
            if step.onto and _among(step.onto, gone):
                yield self._claim(Cost.GONE, index, step.onto, step.cards[0])
            elif (pile := self._win[index].source) in self._game.foundations:
                if after.cards_at(pile)[-2:] == (*step.cards, *gone):
                    yield self._claim(Cost.TAKE_BACK, index, *gone, *step.cards)
            elif len(heads := self._heads(index, step)) == 2:
                for card, partner in (heads, heads[::-1]):
                    if _among(card, gone) and not _among(partner, gone):
                        yield self._claim(Cost.PARTNER, index, card, partner)

    def _of_filling(self) -> Iterator[Claim]:
        """The win runs out of empty columns, or of cells, before it puts this card in one."""
        game, moved = self._game, self._made.cards[0]
        is_cell = self._move.target in game.cells
        kind, piles = (Cost.CELL, game.cells) if is_cell else (Cost.SPACE, game.columns)
        fillings = [
            (index, step.cards[0])
            for index, (move, step) in enumerate(zip(self._win, self._steps, strict=True))
            if move.target in piles and not step.onto
        ]
        for index, card in fillings:
            is_last = all(self._positions[index + 1].cards_at(pile) for pile in piles)
            if is_last and card != moved and (self._is_seen(card) or not is_cell):
                yield self._claim(kind, index, moved, card, may_be_for_good=False)
                break
        for index, (position, step) in enumerate(zip(self._positions, self._steps, strict=False)):
            is_tight = 1 < len(step.cards) == game.longest_move(position, to_space=not step.onto)
            if is_tight and self._is_seen(step.cards[0]) and moved not in step.cards:
                yield self._claim(Cost.ROOM, index, moved, step.cards[0], may_be_for_good=False)
                break
        for index, card in self._stuck():
            if any(at <= index for at, _ in fillings) and game.home.claims(self._win[index]):
                yield self._claim(kind, index, moved, card)

    def _of_covering(self, moved: Card, under: Card) -> Iterator[Claim]:
        game, target = self._game, self._move.target
        covered = self._start.cards_at(target) if target in game.columns else ()
        has_moved = False
        for index, (move, step) in enumerate(zip(self._win, self._steps, strict=True)):
            if not step.cards:
                continue
            card = step.cards[0]
            if step.onto is under and card is not moved:
                yield self._claim(Cost.PLACE, index, moved, under, card)
            has_moved = has_moved or _among(moved, step.cards)
            # A card cannot take along the one that it is to go on.
            goes_on_them = step.onto is not None and _among(step.onto, self._made.cards)
            is_carrier = move.target in game.columns and not goes_on_them
            takes_it_along = is_carrier and self._carries(moved, under)
            is_in_the_way = _among(card, covered) and not (takes_it_along or has_moved)
            if is_in_the_way and self._is_seen(card):
                yield self._claim(Cost.COVER, index, moved, card)

    def _of_taking_from_the_waste(self) -> Iterator[Claim]:
        game, moved = self._game, self._made.cards[0]
        then = set(coming_up(game, self._start)) - {moved}
        now = set(coming_up(game, game.apply_unchecked(self._start, self._move)))
        for index, (move, step) in enumerate(zip(self._win, self._steps, strict=True)):
            if move.source == WASTE and step.cards and then != now:
                card = step.cards[0]
                if card in then - now and self._is_seen(card):
                    yield self._claim(Cost.STOCK_ORDER, index, moved, card, may_be_for_good=False)
                    return
                if card is not moved and card not in now:
                    yield self._claim(Cost.STOCK_ORDER, index, moved, may_be_for_good=False)
                    return

    def _stuck(self) -> Iterator[tuple[int, Card]]:
        """The seen cards that the win plays and that nothing can now, each with its step."""
        for index, step in enumerate(self._steps):
            yield from ((index, card) for card in self._heads(index, step) if self._is_stuck(card))

    def _heads(self, index: int, step: Step) -> Cards:
        """The cards that a step plays, without those that are only carried along."""
        return step.cards if self._game.home.claims(self._win[index]) else step.cards[:1]

    def _carries(self, card: Card, under: Card) -> bool:
        return self._game.at(self._start).moves_with(card, under)

    def _is_seen(self, card: Card) -> bool:
        return bool(self._piles.get(id(card)))

    def _is_home(self, card: Card) -> bool:
        return any(card in self._start.cards_at(pile) for pile in self._game.foundations)

    def _is_stuck(self, card: Card) -> bool:
        playable = self._playable
        is_other = card not in self._made.cards and not self._is_home(card)
        return playable is not None and card not in playable and is_other and self._is_seen(card)

    def _claim(self, kind: Cost, index: int, *cards: Card, may_be_for_good: bool = True) -> Claim:
        return Claim(
            kind,
            (self._move, *self._win[: index + 1]),
            tuple(card if self._is_seen(card) else UNKNOWN for card in cards),
            tuple(self._piles.get(id(card), "") for card in cards),
            is_for_good=may_be_for_good and self._is_stuck(cards[-1]),
        )


def _copied(cards: Cards) -> Cards:
    return tuple(Card(*card) for card in cards)


def _among(card: Card, cards: Cards) -> bool:
    return any(card is other for other in cards)


def _brought_forward(game: Game, start: Position, win: Line, count: int) -> tuple[Line, int]:
    """The win with its move number `count` as early as it can come, and that move's new number.

    A move is put off until after it if that is legal, and comes to the same position.
    """
    moves, positions = list(win), game.replay(start, win[:count])
    end = positions[-1]
    for index in reversed(range(count - 1)):
        position, later = positions[index], [*moves[index + 1 : count], moves[index]]
        step = step_of(game, positions[index], moves[index])
        passed = [position]
        for move in later:
            if game.refusal(passed[-1], move):
                break
            passed.append(game.apply_unchecked(passed[-1], move))
        else:
            # Putting off one draw past another would change nothing.
            is_same = step_of(game, passed[-2], later[-1]) == step
            if passed[-1] == end and is_same and (step.cards or not {*later[:-1]} & {*STOCK_MOVES}):
                moves[index:count] = later
                count, end = count - 1, passed[-2]
    return tuple(moves), count


def _is_in_view(game: Game, seen: Position, moves: Line) -> bool:
    return len(until_shown(game, seen, moves)) == len(moves)


def _draws_that_begin(moves: Line) -> Line:
    return tuple(takewhile(STOCK_MOVES.__contains__, moves))


def _with_plan(
    game: Game, before: Position, seen: Position, found: Explanation, point: int
) -> Explanation:
    """The plan goes past the cards that can safely go home, to its gain, and to `point` if near."""
    win, draws = found.win, _draws_that_begin(found.win)
    if len(draws) == len(win):  # the last deal completes the last suit
        return found._replace(plan=win, advice=(Instruction(game, seen, win[0]),))
    if sum(move not in STOCK_MOVES for move in win[:point]) > _LONGEST_PLAN:
        point = 0
    positions, move = game.replay(before, win), win[len(draws)]
    gain = _gain(game, seen, positions, win, len(draws), point)
    telling_moves = (
        number
        for number, (position, later) in enumerate(zip(positions, win, strict=False), 1)
        if later not in STOCK_MOVES and later != safe_home_move(game, position)
    )
    length = max(point, len(draws) + (len(gain.moves) if gain else 1), next(telling_moves, 0))
    advice = _instructions(game, seen, draws, move, step_of(game, positions[len(draws)], move))
    return found._replace(
        plan=win[:length],
        advice=(*advice, gain) if gain else advice,
        needs_hindsight=not _is_legal_and_known(game, played(game, seen, draws), move),
    )


def _gain(
    game: Game, seen: Position, positions: list[Position], win: Line, start: int, point: int
) -> Claim | None:
    """What the move at index `start` is for. If that says little, the card that it leads to."""
    # What the draws show is known from there on, though no sentence may name it.
    shown, moves = as_seen(game, positions[: start + 1]), win[start:]
    gain, known = goal_of(game, shown, moves), set(seen.cards_in_play())
    if gain and not known.issuperset(gain.cards):
        gain = None
    if not gain or gain.kind in _SLIGHT_GAINS:
        played_first = step_of(game, positions[start], moves[0]).cards
        needy = needing_the_first(game, positions[start], moves[:_LONGEST_PLAN])
        for count in (point - start, *needy):
            if count > 1 and moves[count - 1] not in STOCK_MOVES:
                card = step_of(game, positions[start + count - 1], moves[count - 1]).cards[0]
                is_sure = card in known and game.deck.count(card) == 1
                if is_sure and card not in played_first:
                    gain = Claim(Fact.GETS_TO, moves[:count], (card,), ("",))
                    break
    if gain is None:
        return None
    return gain._replace(lie_in=tuple(map(partial(pile_of, game, seen), gain.cards, gain.lie_in)))


def _is_legal_and_known(game: Game, known: Position, move: Move) -> bool:
    if game.refusal(known, move):
        return False
    step = step_of(game, known, move)
    return UNKNOWN not in (*step.cards, step.onto)


def _passing(game: Game, position: Position, moves: Line) -> Iterator[Position]:
    return accumulate(moves, game.apply_unchecked, initial=position)


def _instructions(
    game: Game, seen: Position, draws: Line, move: Move, step: Step
) -> tuple[Claim | Instruction, ...]:
    """For some draws, and the move that follows them."""
    known, times = played(game, seen, draws), draws.count(DRAW)
    last = Instruction(game, known, move)
    if not times:
        return (*(Instruction(game, seen, turn) for turn in draws), last)
    *passed, card = (at.waste[-1] if at.waste else UNKNOWN for at in _passing(game, seen, draws))
    is_named = card != UNKNOWN and card not in passed and card in (*step.cards, step.onto)
    cards, lie_in = ((card,), (pile_of(game, seen, card, WASTE),)) if is_named else ((), ())
    if move.source == WASTE and game.foundations:
        return (Claim(Fact.DRAW_AND_PLAY, (*draws, move), cards, lie_in, move.target, times),)
    drawing = Claim(Fact.DRAW_TO if is_named else Fact.DRAW_TIMES, draws, cards, lie_in, "", times)
    return drawing, last
