"""The checker's part for lessons, puzzles and drills, again with none of the help's own code."""

import re
from functools import cache

from help.checker import (
    Checker,
    beneath,
    brought_up,
    legal,
    lifted,
    loses,
    shape,
    walk,
    wins,
)
from patience.engines.advice import Grade
from patience.engines.adviser import appraise_steps
from patience.engines.work import run_to_end
from patience.help.lessons.aims import Within
from patience.help.lessons.lesson import LESSONS
from patience.help.lessons.remarks import Point, Remark, Scripted
from patience.rules.cards import KING, UNKNOWN
from patience.rules.notation import STOCK, STOCK_MOVES

_ADVICE = "|".join(re.escape(lesson.advice.english) for lesson in LESSONS.values())
# All that an exercise may say without a claim: none of it is about these cards.
PROMPTS = re.compile(
    rf"({_ADVICE}|Find a good move\.|Leave the stock alone\.|Well done\.|Solved!"
    r"|Good\. (One move|\d+ moves) to go\.|Look for another move\."
    r"|Here is the mistake from your game\."
    r"|That may be playable, but it is not what this lesson asks for\."
    r"|It comes back (tomorrow|in \d+ days)\.|You have learned this one\.| )*"
)
_MEASURES = {  # each grows as its aim is reached
    "suit": lambda position: position.cards_home,
    "space": lambda position: position.columns.count(()),
    "cell": lambda position: position.cells.count(None),
    "turn": lambda position: -sum(position.hidden),
    "two": lambda position: sum(height >= 2 for height in position.foundations),
}


def step(game, position, move):
    """The card that a move plays, and the card or the kind of pile that it goes on."""
    under = beneath(position, move) if move.target in game.columns else ()
    return lifted(game, position, move)[0], (move.target[0], *under)[-1]


@cache
def sequels(game, position):
    """By the position that it leads to, one of each move without a draw."""
    moves = sorted(legal(game, position) - set(STOCK_MOVES))
    afters = ((move, game.apply_unchecked(position, move)) for move in moves)
    distinct = {shape(after): (move, after) for move, after in reversed([*afters])}
    return [pair for key, pair in distinct.items() if key != shape(position)]


@cache
def ways(game, position, aim, goal, length):
    """Every way to raise an aim's measure above `goal` in at most so many moves, as its steps."""
    if _MEASURES[aim](position) > goal:
        return [()]
    return [
        (step(game, position, move), *rest)
        for move, after in (sequels(game, position) if length else ())
        for rest in ways(game, after, aim, goal, length - 1)
    ]


def heads(position):
    return [cards[n] for cards, n in zip(position.columns, position.hidden, strict=True) if n]


def column_of(position, card):
    return next(at for at, cards in enumerate(position.columns) if card in cards)


class ExerciseChecker(Checker):
    """`opening` is the index of the exercise's first position, and `length` its number of moves."""

    prompts = PROMPTS

    def __init__(self, game, positions, moves, opening=0, aim="", length=0):
        super().__init__(game, positions, moves)
        self.opening, self.aim, self.length = opening, aim, length

    def holds(self, claim):
        if isinstance(claim, Within):
            found = self._ways(self.start, claim.moves, claim.aim.value)
            return claim.aim.value == self.aim and {*map(len, found)} == {claim.moves}
        if isinstance(claim, Scripted):
            return self._slip(*claim) if claim.move else self._task(claim.lesson, *claim.cards)
        return self._remark(claim) if isinstance(claim, Remark) else super().holds(claim)

    def _ways(self, position, length, aim):
        return ways(self.game, position, aim, _MEASURES[aim](self.positions[self.opening]), length)

    def _after(self, move):
        return walk(self.game, self.start, [move])[-1]

    def _steps(self):
        return [step(self.game, self.start, move) for move, _ in sequels(self.game, self.start)]

    def _only_wins(self, move):
        game, after = self.game, self._after(move)
        others = (game.apply_unchecked(self.start, other) for other in legal(game, self.start))
        is_alone = all(shape(at) == shape(after) or loses(game, at) for at in others)
        return wins(game, after) and is_alone

    def _remark(self, remark):
        game, start, (kind, moves, cards) = self.game, self.start, remark
        match kind:
            case Point.ONE_WIN | Point.REST_LOSE:
                return self._only_wins(*moves)
            case Point.LOSES:
                return wins(game, start) and loses(game, self._after(*moves))
            case Point.SUPPOSE:
                return moves == (self.moves[self.at],) and lifted(game, start, *moves)[:1] == cards
            case Point.GONE:
                return cards == start.waste
            case Point.COMES_UP:
                [card] = cards
                is_due = start.foundations[card.suit] == card.rank - 1
                return is_due and card in brought_up(game, start)
            case Point.FORK | Point.FURTHER_BACK:
                first, (one, other) = self.positions[self.opening], moves
                is_fork = {one, other} <= legal(game, first) and one.target == other.target
                return is_fork and (self.at == self.opening) == (kind is Point.FORK)
            case Point.SAME:
                return len({shape(self._after(move)) for move in moves}) == 1
            case Point.ERRED | Point.SOUNDER:
                worst, *others = self._grades(moves)
                is_bad = worst is Grade.MISTAKE if kind is Point.ERRED else worst is not Grade.SOUND
                return is_bad and set(others) == {Grade.SOUND}
        return self._misses(kind, *moves, *cards)

    def _grades(self, moves):
        """By proof where no card hides, and else by the adviser, shown only the face-up cards."""
        game, start = self.game, self.start
        shown = len(start.stock) - game.hidden_at(start, STOCK)
        seen = start._replace(
            columns=tuple(
                (UNKNOWN,) * count + cards[count:]
                for cards, count in zip(start.columns, start.hidden, strict=True)
            ),
            stock=start.stock[:shown] + (UNKNOWN,) * len(start.stock[shown:]),
            waste=(UNKNOWN,) * len(start.waste[:-1]) + start.waste[-1:],
        )
        if seen == start:
            afters = list(map(self._after, moves))
            assert all(wins(game, after) or loses(game, after) for after in afters)
            return [Grade.SOUND if wins(game, after) else Grade.MISTAKE for after in afters]
        others = [move for move in game.moves(seen) if move.source not in game.foundations]
        distinct = {shape(self._after(move)): move for move in (*others[::-1], *moves)}
        options = sorted({*moves, *distinct.values()}, key=game.moves(seen).index)
        appraisal = run_to_end(appraise_steps(game, seen, options))
        return [appraisal.of(move).grade for move in moves]

    def _misses(self, kind, move, card=None):
        game, start, after = self.game, self.start, self._after(move)
        left = self.length - (self.at - self.opening)
        found = self._ways(start, left, self.aim)
        if not found or self._ways(after, left - 1, self.aim):
            return False
        match kind:
            case Point.COVERS:
                piles = game.foundations if move.target == "f" else [move.target]
                is_covered = any(
                    card in start.cards_at(pile) and after.cards_at(pile) != start.cards_at(pile)
                    for pile in piles
                )
                return is_covered and all(card in dict(way) for way in found)
            case Point.TAKES:
                return all((card, step(game, start, move)[1]) in way for way in found)
            case Point.STOPS:
                needed = set.intersection(*map(set, found))
                return card in dict(needed)
        return kind in (Point.TOO_FEW, Point.IDLE, Point.WAITS)

    def _task(self, lesson, *cards):
        game, start, steps = self.game, self.start, self._steps()
        match lesson, cards:
            case "turn-up" | "buries", (place, *_):
                return sum(target == place for _, target in steps) == 2
            case "no-rush", (card, _):
                return (card, "f") in steps and card in {target for _, target in steps}
            case "together", (card, _):
                moves = [move for move, _ in sequels(game, start)]
                return (card, "f") in steps and any(map(self._only_wins, moves))
            case "king", (king, queen, _):
                kings = [card for card, target in steps if target == "t" and card.rank == KING]
                is_choice = len(kings) == 2 and start.columns.count(()) == 1 and king in kings
                return is_choice and queen in heads(start) and game.builds_on(queen, king)
            case "next-pass", (wanted, _):
                return wanted in start.stock + start.waste and wanted not in brought_up(game, start)
            case "branch", (_, card, twin):
                first = self.positions[self.opening]
                taken = lifted(game, first, self.moves[self.opening])[0]
                return taken == twin and self._hides_more(first, card, twin)
            case "twos", _:
                return bool(self._ways(start, 3, "two"))
            case "space", _:
                return bool(self._ways(start, 3, "space"))
        lowest = {cards[-1]: min(cards).rank for cards in start.columns if cards}
        clean = [card for card, target in steps if lowest.get(target, 0) > card.rank]
        return lesson == "low-cards" and len(clean) == 1

    def _slip(self, lesson, cards, move):
        game, start = self.game, self.start
        if lesson == "next-pass":
            first = self.positions[self.opening]
            return brought_up(game, start) == brought_up(game, first)
        made, after = step(game, start, move), self._after(move)
        match lesson, cards:
            case "turn-up", (place, card, _):
                would = (card, place) in self._steps() and card in heads(start)
                return made[1] == place and after.hidden == start.hidden and would
            case "no-rush" | "together", (card, rider):
                is_head = lesson == "together" or rider in heads(start)
                return made == (card, "f") and (rider, card) in self._steps() and is_head
            case "king", (_, queen, other):
                fits = game.builds_on(queen, other)
                return made == (other, "t") and queen in heads(start) and not fits
            case "branch", (place, card, twin):
                return made == (twin, place) and self._hides_more(start, card, twin)
            case "twos" | "space", (card,):
                at = column_of(start, card)
                return len(after.columns[at]) >= len(start.columns[at])
            case "buries", (place, _, idle):
                is_stuck = all(other.source != move.source for other in legal(game, after))
                return made[1] == place and after.cards_at(move.source)[-1] == idle and is_stuck
        return lesson == "low-cards" and any(c.rank in (2, 3) for c in start.cards_at(move.target))

    @staticmethod
    def _hides_more(position, card, other):
        hidden = position.hidden
        return hidden[column_of(position, card)] > hidden[column_of(position, other)]
