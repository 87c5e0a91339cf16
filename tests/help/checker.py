"""Checks a message of the help against the real cards, with none of the help's own code.

Moves are judged by the referee. "Never" is checked by a search that prunes nothing, and
"winnable" by replaying a win under the referee.
"""

import re
from functools import lru_cache

from engine.file_referee import Referee
from engine.referee import referee_moves
from help.breaches import Scene, is_true
from patience import Verdict, parse_move, solve
from patience.engines.seen import as_seen
from patience.help.claims import Blame, Cost, Fact, Goal, Instruction, Mark
from patience.help.knowledge import Prospect
from patience.help.principles import Breach
from patience.rules.cards import DECK, UNKNOWN
from patience.rules.notation import DRAW, RECYCLE, STOCK_MOVES

CARDS = {card.name: card for card in DECK}
OUR_WORDS = r"\b(line|adviser|place \d+|unknown|\?\?)"
# All that help may say without a claim: none of it is about the cards.
PROMPTS = re.compile(
    r"(Another good move:|No other good move was found\.|Hints can see face-down cards\."
    r"|At the start\.|After move \d+ of \d+\.|\d+ of \d+\.|Working (it out|out why)…"
    r"|Can't tell from here\.|No sure win found yet, so this is a guess\."
    r"|Nothing useful was found to play\."
    r"|No other move was found that would have lost\.|"
    r"With the coach on, a win counts as a win with help\.| )*"
)
GAME_FILES = {}  # the keys of each game that is not shipped, for its referee
_MOST_POSITIONS = 1200


def legal(game, position):
    if game in GAME_FILES:
        return set(map(parse_move, Referee(GAME_FILES[game], position).moves()))
    return referee_moves(game.id, position)


def walk(game, position, moves):
    positions = [position]
    for move in moves:
        assert move in legal(game, positions[-1]), (move, moves)
        positions.append(game.apply_unchecked(positions[-1], move))
    return positions


@lru_cache(maxsize=2000)
def verdict(game, position):
    solution = solve(game, position)
    if solution.verdict is Verdict.WINNABLE:
        assert game.is_won(walk(game, position, solution.moves)[-1])
    return solution.verdict


def wins(game, position):
    return verdict(game, position) is Verdict.WINNABLE


def loses(game, position):
    return verdict(game, position) is Verdict.UNWINNABLE


def face_up(game, position):
    piles = (position.cards_at(pile)[game.hidden_at(position, pile) :] for pile in game.piles)
    return {card for cards in piles for card in cards}


def tops(game, position):
    return [position.cards_at(pile)[-1] for pile in game.free_piles(position)]


def is_pair(game, move):
    return move not in STOCK_MOVES and len(game.home.piles_of(move)) == 2


def lifted(game, position, move):
    """The cards that a move plays: a run with its head first, or a pair."""
    if move in STOCK_MOVES:
        return ()
    if is_pair(game, move):
        return position.cards_at(move.source)[-1], position.cards_at(move.target)[-1]
    return position.cards_at(move.source)[-move.size :]


def beneath(position, move):
    return position.cards_at(move.target)[-1:] if move.target != "f" else ()


def nearby(game, start):
    """Positions that play can reach, with their moves: all of them, unless there are very many."""
    reached, waiting = {game.identity(start)}, [start]
    while waiting and len(reached) < _MOST_POSITIONS:
        position = waiting.pop()
        for move in sorted(legal(game, position)):
            yield position, move
            if (after := game.identity(game.apply_unchecked(position, move))) not in reached:
                reached.add(after)
                waiting.append(after)


def brought_up(game, position):
    cards = set(position.waste[-1:])
    for _ in range(3 * len(position.stock + position.waste)):
        for move in legal(game, position) & set(STOCK_MOVES):
            position = game.apply_unchecked(position, move)
        cards.update(position.waste[-1:])
    return cards


class Checker:
    """For one game's positions and the moves between them."""

    prompts = PROMPTS

    def __init__(self, game, positions, moves=()):
        self.game, self.positions, self.moves = game, positions, moves
        self._is_plan = False  # each claim is then about the position that the one before leads to

    def message(self, message, at=-1):
        """`at` is the index of the position on show."""
        self.at = at % len(self.positions)
        self.start = self.positions[self.at]
        rest, self._is_plan = str(message.text), False
        for claim in message.claims:
            sentence = str(claim.words)
            assert sentence in rest
            rest = rest.replace(sentence, "", 1)
            self.claim(claim, self.at, self.start)
        assert self.prompts.fullmatch(rest), rest
        for pile, card in message.named:
            assert card in self.positions[self.at].cards_at(pile)

    def claim(self, claim, at, start):
        self.at, self.start, sentence = at, start, str(claim.words)
        assert not re.search(OUR_WORDS, sentence), sentence
        named = {CARDS[name] for name in re.findall(rf"\b({'|'.join(CARDS)})", sentence)}
        assert named <= set(getattr(claim, "cards", ())), sentence
        unseen = set(named)
        for position in self.positions[at::-1]:
            if not (unseen := unseen - face_up(self.game, position)):
                break
        assert not unseen, sentence
        assert self.holds(claim), (sentence, claim, str(start))

    def holds(self, claim):
        if isinstance(claim, Breach):
            seen = as_seen(self.game, self.positions[: self.at + 1])
            is_legal = claim.move in legal(self.game, self.start)
            return is_legal and is_true(Scene(self.game, self.start, seen, claim.move), claim.words)
        if isinstance(claim, Prospect):
            return self._prospect(claim)
        if isinstance(claim, Instruction):
            return self._instruction(claim)
        checks = {Goal: self._goal, Cost: self._cost, Blame: self._blame, Mark: self._mark}
        return checks.get(type(claim.kind), self._fact)(claim)

    def _prospect(self, prospect):
        game, start = self.game, self.start
        if prospect is Prospect.NEVER:
            return loses(game, self.positions[0])
        if prospect is Prospect.NO_LONGER:
            return loses(game, start) and wins(game, self.positions[0])
        if prospect is Prospect.UNDECIDED:
            return True
        return wins(game, start) if prospect is Prospect.WINNABLE else loses(game, start)

    def _instruction(self, claim):
        game, start, move = self.game, self.start, claim.move
        if claim.was_made and move != self.moves[self.at]:
            return False
        after = walk(game, start, [move])[-1]
        if move == RECYCLE and self._is_plan:
            self.start = after
        cards = lifted(game, start, move)[: 2 if is_pair(game, move) else 1]
        return all(said in (card, UNKNOWN) for said, card in zip(claim.cards, cards, strict=True))

    def _goal(self, claim):
        game, start, kind, moves = self.game, self.start, claim.kind, claim.moves
        positions = walk(game, start, moves)
        assert len(moves) == 1 or kind is Goal.RUN or not self._does_without_the_first(claim), (
            claim,
            str(start),
        )
        assert all(at.cards_hidden == start.cards_hidden for at in positions[:-1]), (
            "it looks past a hidden card"
        )
        if kind is Goal.RUN:
            end = positions[-1]
            return (end.stock, len(end.waste) - len(start.waste)) == (start.stock, len(moves))
        return self._does(claim, start, positions[-2], moves[-1])

    def _does(self, claim, start, before, move):
        game, pile, [card] = self.game, claim.pile, claim.cards or [None]
        after, played = game.apply_unchecked(before, move), lifted(game, before, move)
        match claim.kind:
            case Goal.WIN:
                return game.is_won(after)
            case Goal.COMPLETE_SUIT:
                return after.cards_home >= before.cards_home + 13
            case Goal.TURN_UP if pile:
                return after.hidden_at(pile) < before.hidden_at(pile)
            case Goal.TURN_UP:
                return sum(after.hidden) < sum(before.hidden)
            case Goal.DIG_OUT | Goal.FREE:
                return card not in tops(game, start) and card in tops(game, after)
            case Goal.REACH:
                was_there = card in start.stock + start.waste and card not in tops(game, start)
                return was_there and card in tops(game, after)
            case Goal.SEND_HOME:
                return played == (card,) and after.cards_home == before.cards_home + 1
            case Goal.EMPTY:
                is_more = after.columns.count(()) > start.columns.count(())
                return bool(before.cards_at(pile)) and not after.cards_at(pile) and is_more
            case Goal.JOIN:
                under = beneath(before, move)
                return played[:1] == (card,) and under[0].suit == card.suit
            case Goal.PLAY:
                return move.source == "w" and played == (card,)
            case Goal.SEE_STOCK:
                return move == DRAW and before.pass_number == 1
            case Goal.FREE_CELL:
                return after.cells.count(None) > before.cells.count(None)
            case Goal.LENGTHEN:
                rank, suit = after.cards_at(move.target)[-1]
                cards = after.cards_at(move.target)[after.hidden_at(move.target) :][::-1]
                is_next = [each == (rank + at, suit) for at, each in enumerate(cards)]
                return [*is_next, False].index(False) == claim.number > move.size
            case Goal.CLEAR:
                is_gone = move.target in ("w", "f") or is_pair(game, move)
                return card in played and is_gone and any(card in cards for cards in before.columns)
        raise AssertionError(claim)

    def _does_without_the_first(self, claim):
        """Is the goal there for the taking now, or at the end of the same moves less the first?"""
        game, start = self.game, self.start
        at_once = legal(game, start) - set(STOCK_MOVES)
        has_twin = any(game.deck.count(card) > 1 for card in claim.cards)
        if (
            claim.kind not in (Goal.DIG_OUT, Goal.REACH)
            and not has_twin
            and any(self._does(claim, start, start, move) for move in at_once)
        ):
            return True
        position = start
        for real, move in zip(walk(game, start, claim.moves)[1:], claim.moves[1:], strict=False):
            is_same = move in legal(game, position) and move not in STOCK_MOVES
            if not is_same or lifted(game, position, move) != lifted(game, real, move):
                return False
            if beneath(position, move) != beneath(real, move):
                return False
            before, position = position, game.apply_unchecked(position, move)
        return self._does(claim, start, before, move)

    def _cost(self, claim):
        game, start, (made, *instead) = self.game, self.start, claim.moves
        after = walk(game, start, [made])[-1]
        assert loses(game, after) and list(self.moves[self.at :][:1]) in ([made], [])
        if claim.kind in (Cost.NO_MOVES, Cost.UNEXPLAINED):
            return claim.kind is Cost.UNEXPLAINED or not legal(game, after)
        *_, before, end = walk(game, start, instead)
        assert not loses(game, end)
        moved, card, last = claim.cards[0], claim.cards[-1], instead[-1]
        gone, played = lifted(game, start, made), lifted(game, before, last)
        if claim.kind is Cost.STOCK_ORDER:
            then, now = brought_up(game, start) - {moved}, brought_up(game, after)
            is_skipped = card == moved or card in then - now
            return made.source == "w" and gone == (moved,) and then != now and is_skipped
        assert card == UNKNOWN or card in played
        if claim.is_for_good:
            assert all(card not in start.cards_at(pile) for pile in game.foundations)
            assert not any(card in lifted(game, *step) for step in nearby(game, after))
        match claim.kind:
            case Cost.PLACE:
                is_same = beneath(start, made) == beneath(before, last) == claim.cards[1:2]
                return gone[0] == moved and is_same
            case Cost.COVER:
                return gone[0] == moved and card in start.cards_at(made.target)
            case Cost.GONE:
                return moved in gone and beneath(before, last) == (moved,)
            case Cost.TAKE_BACK:
                is_covered = after.cards_at(last.source)[-2:] == (card, moved)
                return gone == (moved,) and last.source in game.foundations and is_covered
            case Cost.PARTNER:
                return moved in gone and moved in played and is_pair(game, last)
            case Cost.SPACE | Cost.CELL:
                piles = game.cells if claim.kind is Cost.CELL else game.columns
                fills = made.target in piles and not beneath(start, made) and gone[0] == moved
                could = last.target in piles and not beneath(before, last)
                return fills and (could or claim.is_for_good)
            case Cost.ROOM:
                fills = gone[0] == moved and not beneath(start, made)
                return fills and last.size == game.longest_move(before, not beneath(before, last))
            case Cost.DRAW:
                return made in STOCK_MOVES and not set(instead) & set(STOCK_MOVES)
        return claim.kind is Cost.STUCK and claim.is_for_good

    def _blame(self, claim):
        before, after = self.positions[claim.number - 1 :][:2]
        is_open = not before.cards_hidden and not (before.pass_number == 1 and before.stock)
        is_fair = claim.kind is Blame.MISTAKE or not is_open  # no luck where every card is seen
        return wins(self.game, before) and loses(self.game, after) and is_fair

    def _mark(self, claim):
        game, (before, after) = self.game, self.positions[claim.number - 1 :][:2]
        if claim.kind is Mark.NARROWEST:
            afters = [walk(game, before, [move])[-1] for move in claim.moves]
            assert len(set(afters)) == len(afters) and all(loses(game, at) for at in afters)
        if claim.kind is Mark.BEST_FIND:
            assert claim.moves == tuple(self.moves[claim.number - 1 :][: len(claim.moves)])
        return not loses(game, after)

    def _fact(self, claim):
        game, start, moves = self.game, self.start, claim.moves
        match claim.kind:
            case Fact.BETTER | Fact.WOULD_WIN:
                self._is_plan, has_card_move = True, bool(set(moves) - set(STOCK_MOVES))
                return has_card_move and wins(game, walk(game, start, moves)[-1])
            case Fact.DRAW_TO | Fact.DRAW_TIMES | Fact.DRAW_AND_PLAY:
                draws = moves[:-1] if claim.kind is Fact.DRAW_AND_PLAY else moves
                *passed, self.start = walk(game, start, draws)
                for card in claim.cards:
                    assert self.start.waste[-1] == card
                    assert all(position.waste[-1:] != (card,) for position in passed)
                if claim.kind is Fact.DRAW_AND_PLAY:
                    assert moves[-1] in legal(game, self.start) and moves[-1][:2] == (
                        "w",
                        claim.pile,
                    )
                return set(draws) <= set(STOCK_MOVES) and draws.count(DRAW) == claim.number
            case Fact.GETS_TO:
                return claim.cards[0] in lifted(game, walk(game, start, moves)[-2], moves[-1])
            case Fact.TEMPTING_LOSES:
                return loses(game, walk(game, start, moves)[-1])
            case Fact.ONLY_WIN:
                shown = shape(walk(game, start, moves)[-1])
                afters = (game.apply_unchecked(start, move) for move in legal(game, start))
                return all(shape(at) in (shown, shape(start)) or loses(game, at) for at in afters)
            case Fact.CHANCE:
                return 0 <= claim.number <= 100 and "Estimated" in str(claim.words)
            case Fact.LOST_BETWEEN:
                first, last = (
                    self.positions[claim.number],
                    self.positions[claim.number + len(moves)],
                )
                return len(moves) > 1 and wins(game, first) and loses(game, last)
            case Fact.KEEPS_WIN | Fact.WENT_BACK:
                return wins(game, start)
            case Fact.LOSES_WIN | Fact.NO_SOLUTION:
                return loses(game, start)
            case Fact.WINS_IN:
                return game.is_won(walk(game, start, moves)[-1])
            case Fact.WON:
                return game.is_won(self.positions[claim.number])
            case Fact.SOLUTION:
                return game.is_won(walk(game, self.positions[0], moves)[-1])
        raise AssertionError(claim)


def shape(position):
    """The same whichever empty column or cell was used."""
    cells = sorted(filter(None, position.cells))
    return position._replace(columns=tuple(sorted(position.columns)), cells=tuple(cells), hidden=())
