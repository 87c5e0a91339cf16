"""Why a move lost: something that no line can do after it, shown by trying them all."""

from __future__ import annotations

from collections import Counter
from collections.abc import Generator
from enum import Enum, auto
from typing import NamedTuple

from patience.rules.cards import UNKNOWN, Card, Cards
from patience.rules.game import Game
from patience.rules.likeness import likeness
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.position import Position
from patience.rules.safety import safe_home_move

_MOST_POSITIONS = 30_000
_SLICE = 30


class Cause(Enum):
    NO_MOVES = auto()
    LAST_SPACE = auto()  # the move filled it, and no column is ever empty again
    BURIED = auto()  # the move covered the card's column, and the card is never uncovered
    TURN_FORGONE = auto()  # a card of the pile could have been turned up, and now never is
    NEVER_DUG_OUT = auto()
    NEVER_TURNED = auto()
    NEVER_HOME = auto()
    NO_SPACE = auto()
    NONE_PROVED = auto()


class Reason(NamedTuple):
    cause: Cause
    card: Card = UNKNOWN
    pile: str = ""


class Reach:
    """What happens in at least one line from a position."""

    def __init__(self, game: Game, start: Position) -> None:
        self._game = game
        self._start = start
        self._face_down = Counter(_face_down(start))
        self.uncovered: set[Card] = set()
        self.sent_home: set[Card] = set()
        self.turned: set[Cards] = set()  # a column's face-down cards, once the top one turns up
        self.has_space = False

    def explore(self, limit: int) -> Generator[None, None, bool]:
        """Says whether every line was tried. Safe cards go home at once, which only frees more."""
        game, waiting = self._game, [self._start]
        seen = {likeness(game, self._start)}
        while waiting:
            position = waiting.pop()
            self._note(position)
            safe = safe_home_move(game, position)
            for move in [safe] if safe else game.moves(position):
                if move not in STOCK_MOVES and game.home.claims(move):
                    piles = game.home.piles_of(move)
                    self.sent_home.update(position.cards_at(pile)[-1] for pile in piles)
                after = game.apply_unchecked(position, move)
                if (key := likeness(game, after)) not in seen:
                    if len(seen) == limit:
                        return False
                    seen.add(key)
                    waiting.append(after)
                    if not len(seen) % _SLICE:
                        yield
        return True

    def _note(self, position: Position) -> None:
        self.uncovered.update(
            position.cards_at(pile)[-1] for pile in self._game.free_piles(position)
        )
        self.has_space = self.has_space or () in position.columns
        if position.hidden != self._start.hidden:
            self.turned.update(self._face_down - Counter(_face_down(position)))


def why_lost(game: Game, before: Position, move: Move) -> Generator[None, None, Reason]:
    """For a move that is known to lose. Only a card that lies face up is ever named."""
    after = game.apply_unchecked(before, move)
    if not game.moves(after):
        return Reason(Cause.NO_MOVES)
    reach = Reach(game, after)
    if not (yield from reach.explore(_MOST_POSITIONS)):
        return Reason(Cause.NONE_PROVED)
    uses_spaces = any(map(game.fills_space, game.deck)) and bool(game.columns)
    if uses_spaces and () in before.columns and not reach.has_space:
        return Reason(Cause.LAST_SPACE)
    blocked = _blocked_cards(game, after, reach)
    buried = [(card, pile) for card, pile in blocked if card not in reach.uncovered]
    for card, pile in buried:
        if pile == move.target and card in before.cards_at(pile):
            return Reason(Cause.BURIED, card, pile)
    unturned = [
        pile
        for pile, cards in zip(game.tableau, _face_down(after), strict=True)
        if cards and cards not in reach.turned
    ]
    for pile in unturned:
        if _could_turn(game, before, pile):
            return Reason(Cause.TURN_FORGONE, pile=pile)
    if buried:
        return Reason(Cause.NEVER_DUG_OUT, *buried[0])
    if unturned:
        return Reason(Cause.NEVER_TURNED, pile=max(unturned, key=after.hidden_at))
    if blocked:
        return Reason(Cause.NEVER_HOME, *blocked[0])
    return Reason(Cause.NO_SPACE if uses_spaces and not reach.has_space else Cause.NONE_PROVED)


def _face_down(position: Position) -> list[Cards]:
    return [column[:down] for column, down in zip(position.columns, position.hidden, strict=True)]


def _blocked_cards(game: Game, position: Position, reach: Reach) -> list[tuple[Card, str]]:
    """Face-up cards that never go home though no lower one is in their way, the lowest first."""
    if len(set(game.deck)) < len(game.deck):
        return []  # a name would not say which of the copies is meant
    stuck = set(position.cards_in_play()) - reach.sent_home
    return sorted(
        (card, pile)
        for pile in (*game.tableau, *game.cells)
        for card in position.cards_at(pile)[position.hidden_at(pile) :]
        if card in stuck and not (game.foundations and Card(card.rank - 1, card.suit) in stuck)
    )


def _could_turn(game: Game, position: Position, pile: str) -> bool:
    afters = (game.apply_unchecked(position, move) for move in game.moves(position))
    return any(after.hidden_at(pile) < position.hidden_at(pile) for after in afters)
