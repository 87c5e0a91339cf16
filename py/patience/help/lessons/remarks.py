"""The claims of lessons, puzzles and drills. As in claims.py, each makes its own sentence."""

from __future__ import annotations

from enum import Enum, auto
from typing import NamedTuple

from patience.help.claims import Line
from patience.help.lessons.lesson import SCRIPTS
from patience.rules.cards import Cards
from patience.rules.notation import Move
from patience.rules.pile_names import pile_name
from patience.words import Words, listed, say


class Point(Enum):
    """Of the position before the first of the remark's `moves`."""

    ONE_WIN = auto()  # every other move loses
    REST_LOSE = auto()  # the same, once it has been found
    LOSES = auto()
    SUPPOSE = auto()  # the move, of the card, is legal
    GONE = auto()  # the cards are those of the waste
    COMES_UP = auto()  # draws alone bring the card up, and it can go home
    FORK = auto()  # the two moves compete for one place
    FURTHER_BACK = auto()  # the same, of the lesson's first position

    # The move is on no shortest way to a puzzle's aim.
    TOO_FEW = auto()
    IDLE = auto()
    WAITS = auto()
    COVERS = auto()  # the card, which every such way moves
    TAKES = auto()  # the place to which every such way takes the card
    STOPS = auto()  # a step that every such way takes with the card

    # Of a drill, by the cards in view.
    ERRED = auto()  # the first is a mistake, and the others are sound
    SAME = auto()  # the first, which was played in the game, comes to the same as the second
    SOUNDER = auto()  # the first is not sound, and the others are


class Remark(NamedTuple):
    kind: Point
    moves: Line = ()
    cards: Cards = ()

    @property
    def words(self) -> Words:
        if self.kind in _PLAIN:
            return _PLAIN[self.kind]
        if self.kind is Point.GONE:
            return say("Gone so far: {ranks}.", ranks=listed(str(it.rank) for it in self.cards))
        [card] = self.cards
        match self.kind:
            case Point.SUPPOSE:
                target = pile_name(self.moves[0].target)
                return say("Suppose the {card} goes to {target}.", card=card, target=target)
            case Point.COMES_UP:
                return say("Now draw until you can send the {card} home.", card=card)
            case Point.COVERS:
                return say("It covers the {card}, which has to move.", card=card)
            case Point.TAKES:
                return say("It takes the place that the {card} needs.", card=card)
        return say("It stops the {card} from going where it has to.", card=card)


_PLAIN = {
    Point.ONE_WIN: say("Just one move keeps this game winnable. Find it."),
    Point.REST_LOSE: say("Solved! Every other move loses."),
    Point.LOSES: say("That move loses the game."),
    Point.FORK: say("This is where the choice was made. Now go the other way."),
    Point.FURTHER_BACK: say("The choice that mattered lies further back. Use Undo first."),
    Point.TOO_FEW: say("That leaves too few moves."),
    Point.IDLE: say("It spends a move, and gets no nearer."),
    Point.WAITS: say("That card has to go somewhere else, or wait."),
    Point.ERRED: say("You made a mistake here in one of your games. Find a sound move."),
    Point.SAME: say("That is the move you made in the game."),
    Point.SOUNDER: say("There is a sounder move."),
}


class Scripted(NamedTuple):
    """A scripted lesson's task, or what is wrong with a move that goes against its advice."""

    lesson: str
    cards: Cards
    move: Move | None = None

    @property
    def words(self) -> Words:
        script = SCRIPTS[self.lesson]
        return (script.slip if self.move else script.task)(*self.cards)
