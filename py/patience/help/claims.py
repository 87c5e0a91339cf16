"""What help says. A claim is a value that can be checked against the position that it is about,
and its sentence is made from that value alone. tests/help/checker.py checks every kind.
"""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto
from typing import NamedTuple

from patience.narration.moves import describe_move, recount_move
from patience.narration.numbers import estimate
from patience.rules.card_names import SUIT_NAMES
from patience.rules.cards import Card, Cards
from patience.rules.game import Game
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.pile_names import pile_name
from patience.rules.position import Position
from patience.table.messages import Choice, Message, Spoken, Tone
from patience.words import Words, joined, say, say_counted

Line = tuple[Move, ...]


class Goal(Enum):
    """What the last of the claim's `moves` does. It could not without the first."""

    WIN = auto()
    COMPLETE_SUIT = auto()
    TURN_UP = auto()  # a face-down card of `pile`, or of a game without columns
    DIG_OUT = auto()  # the card is uncovered, to go home
    SEND_HOME = auto()
    EMPTY = auto()  # `pile`, which makes one more empty column than now
    JOIN = auto()  # the card comes to lie on one of its suit
    RUN = auto()  # all the moves play cards onto the waste
    REACH = auto()  # the card comes up from the stock or the waste, to be played
    PLAY = auto()  # the card leaves the waste
    SEE_STOCK = auto()
    FREE = auto()  # the card is uncovered
    FREE_CELL = auto()
    CLEAR = auto()  # the card leaves the table, in a game without foundations
    LENGTHEN = auto()  # it makes a run of `number` cards


class Cost(Enum):
    """What the first of the claim's `moves` cost. The first card is the one that it played.

    The other moves could have been played in its place, on the way to a win, and their last
    plays the last card. That card is UNKNOWN if the player had not seen it.
    """

    PLACE = auto()  # the last card could have gone on the second
    COVER = auto()  # the last card lay in the column that was added to
    GONE = auto()  # the last card could have gone on the first
    TAKE_BACK = auto()  # the last card, which the first now covers, could have left its foundation
    PARTNER = auto()  # the last card could have been paired with the first
    SPACE = auto()
    CELL = auto()
    ROOM = auto()  # the last card's run took all the empty cells and columns to move
    DRAW = auto()  # the only card could have been played before drawing
    STOCK_ORDER = auto()  # draws bring up other cards now, and not the second, if there is one
    STUCK = auto()  # the only card can never be played now
    NO_MOVES = auto()
    UNEXPLAINED = auto()


class Blame(Enum):
    """Move `number` lost the game, and this is how it looked by the cards in view."""

    MISTAKE = auto()
    CLOSE_CALL = auto()
    NO_GOOD_CHOICE = auto()
    UNLUCKY = auto()
    NOT_JUDGED = auto()  # yet


class Mark(Enum):
    """Move `number` kept the win."""

    POOR = auto()
    GOOD_FIND = auto()
    BEST_FIND = auto()  # it began the game's longest preparation, which is `moves`
    NARROWEST = auto()  # each of `moves` would have lost in its place
    LOWEST_CHANCE = auto()  # the adviser's estimate was never lower than before it


class Fact(Enum):
    BETTER = auto()  # the game can be won after `moves`
    WOULD_WIN = auto()  # the same, though only the unseen cards say so
    DRAW_TO = auto()  # `moves` go through the stock until the card comes up
    DRAW_AND_PLAY = auto()  # the same, and the last of them takes it to `pile`
    DRAW_TIMES = auto()  # `moves` go through the stock, with `number` draws
    GETS_TO = auto()  # the last of `moves` plays the card
    TEMPTING_LOSES = auto()  # `moves` are what the cards in view favour, and lose
    ONLY_WIN = auto()  # every move loses but `moves`, and those that differ only by an empty pile
    CHANCE = auto()  # the adviser's estimate, in hundredths
    LOST_BETWEEN = auto()  # winnable after `number` moves, and lost after `moves` more
    KEEPS_WIN = auto()  # the position on show can be won
    LOSES_WIN = auto()  # it cannot
    NO_SOLUTION = auto()  # nor here
    WENT_BACK = auto()  # by `number` moves, to a position that can be won
    WINS_IN = auto()  # `moves` win from here
    WON = auto()  # in `number` moves
    SOLUTION = auto()  # `moves` win from the deal


class Claim(NamedTuple):
    kind: Goal | Cost | Blame | Mark | Fact
    moves: Line = ()  # the evidence
    cards: Cards = ()  # those that the sentence names
    lie_in: tuple[str, ...] = ()  # the pile of each
    pile: str = ""
    number: int = 0
    is_for_good: bool = False  # of a cost: no play at all gets to the last card any more

    @property
    def words(self) -> Words:
        return _WORDINGS[type(self.kind)](self)


class Instruction(NamedTuple):
    """The claim that a move can be made, or that it was."""

    game: Game
    seen: Position
    move: Move
    was_made: bool = False

    @property
    def cards(self) -> Cards:
        game, seen, move, _ = self
        if move in STOCK_MOVES:
            return ()
        if game.home.claims(move):
            return tuple(seen.cards_at(pile)[-1] for pile in game.home.piles_of(move))
        return (seen.cards_at(move.source)[-move.size],)

    @property
    def words(self) -> Words:
        return (recount_move if self.was_made else describe_move)(self.game, self.seen, self.move)


def chance(estimated: float) -> Claim:
    return Claim(Fact.CHANCE, number=round(100 * estimated))


def telling(
    *parts: Spoken | Words | None,
    choices: tuple[Choice, ...] = (),
    tone: Tone = "",
    pointed: Move | None = None,
    made: Move | None = None,
) -> Message:
    """A message of claims. Plain words among them say nothing about the cards."""
    claims = tuple(part for part in parts if part is not None and not isinstance(part, Words))
    text = joined(
        *(part if part is None or isinstance(part, Words) else part.words for part in parts)
    )
    named = tuple(
        (pile, card)
        for claim in claims
        if isinstance(claim, Claim)
        for pile, card in zip(claim.lie_in, claim.cards, strict=False)
        if pile
    )
    return Message(text, choices, tone, pointed=pointed, made=made, claims=claims, named=named)


def _goal(claim: Claim) -> Words:
    count = len(claim.moves)
    card = claim.cards[0] if claim.cards else ""
    if claim.kind is Goal.RUN:
        return say_counted(
            "That starts a run of {count} card.", "That starts a run of {count} cards.", count
        )
    if count > 1:
        return _far_goal(claim, count, card)
    match claim.kind:
        case Goal.WIN:
            return say("That wins the game.")
        case Goal.COMPLETE_SUIT:
            return say("That completes a suit.")
        case Goal.TURN_UP if claim.pile:
            return say("That turns up a card in {pile}.", pile=pile_name(claim.pile))
        case Goal.TURN_UP:
            return say("That turns up a face-down card.")
        case Goal.DIG_OUT:
            return say("That digs out the {card}.", card=card)
        case Goal.SEND_HOME:
            return say("That builds up the {suit}.", suit=SUIT_NAMES[claim.cards[0].suit])
        case Goal.EMPTY:
            return say("That empties {pile}.", pile=pile_name(claim.pile))
        case Goal.JOIN:
            return say("That joins the {card} to its suit.", card=card)
        case Goal.REACH:
            return say("That brings up the {card}.", card=card)
        case Goal.PLAY:
            return say("That brings the {card} into play.", card=card)
        case Goal.SEE_STOCK:
            return say("That shows more of the stock.")
        case Goal.FREE:
            return say("That frees the {card}.", card=card)
        case Goal.FREE_CELL:
            return say("That frees a cell.")
        case Goal.LENGTHEN:
            return say_counted(
                "That makes a run of {count} card.",
                "That makes a run of {count} cards.",
                claim.number,
            )
    return say("That clears the {card} from the table.", card=card)


def _far_goal(claim: Claim, count: int, card: Card | str) -> Words:
    match claim.kind:
        case Goal.COMPLETE_SUIT:
            return say_counted(
                "Goal: completing a suit, in {count} move.",
                "Goal: completing a suit, in {count} moves.",
                count,
            )
        case Goal.TURN_UP if claim.pile:
            return say_counted(
                "Goal: turning up a card in {pile}, in {count} move.",
                "Goal: turning up a card in {pile}, in {count} moves.",
                count,
                pile=pile_name(claim.pile),
            )
        case Goal.TURN_UP:
            return say_counted(
                "Goal: turning up a face-down card, in {count} move.",
                "Goal: turning up a face-down card, in {count} moves.",
                count,
            )
        case Goal.DIG_OUT:
            return say_counted(
                "Goal: digging out the {card}, in {count} move.",
                "Goal: digging out the {card}, in {count} moves.",
                count,
                card=card,
            )
        case Goal.SEND_HOME:
            return say_counted(
                "Goal: sending the {card} home, in {count} move.",
                "Goal: sending the {card} home, in {count} moves.",
                count,
                card=card,
            )
        case Goal.EMPTY:
            return say_counted(
                "Goal: emptying {pile}, in {count} move.",
                "Goal: emptying {pile}, in {count} moves.",
                count,
                pile=pile_name(claim.pile),
            )
        case Goal.JOIN:
            return say_counted(
                "Goal: joining the {card} to its suit, in {count} move.",
                "Goal: joining the {card} to its suit, in {count} moves.",
                count,
                card=card,
            )
        case Goal.REACH:
            return say_counted(
                "Goal: reaching the {card}, in {count} move.",
                "Goal: reaching the {card}, in {count} moves.",
                count,
                card=card,
            )
        case Goal.PLAY:
            return say_counted(
                "Goal: bringing the {card} into play, in {count} move.",
                "Goal: bringing the {card} into play, in {count} moves.",
                count,
                card=card,
            )
        case Goal.SEE_STOCK:
            return say_counted(
                "Goal: seeing more of the stock, in {count} move.",
                "Goal: seeing more of the stock, in {count} moves.",
                count,
            )
        case Goal.FREE:
            return say_counted(
                "Goal: freeing the {card}, in {count} move.",
                "Goal: freeing the {card}, in {count} moves.",
                count,
                card=card,
            )
    return say_counted(
        "Goal: clearing the {card}, in {count} move.",
        "Goal: clearing the {card}, in {count} moves.",
        count,
        card=card,
    )


def _cost(claim: Claim) -> Words:
    if claim.kind is Cost.NO_MOVES:
        return say("That left no legal move.")
    if claim.kind is Cost.UNEXPLAINED:
        return say("No simple reason was found, but every way of playing on loses.")
    moved, card = claim.cards[0], claim.cards[-1]
    if claim.is_for_good:
        return _lasting_cost(claim, moved, card)
    if not card.rank:
        return _cost_to_an_unseen_card(claim, moved)
    match claim.kind:
        case Cost.PLACE if card == moved:
            return say(
                "The {moved} took the place on the {under} "
                "where the one in {pile} could have gone.",
                moved=moved,
                under=claim.cards[1],
                pile=pile_name(claim.lie_in[-1]),
            )
        case Cost.PLACE:
            return say(
                "The {moved} took the place on the {under} where the {card} could have gone.",
                moved=moved,
                under=claim.cards[1],
                card=card,
            )
        case Cost.COVER:
            return say(
                "The {moved} got in the way of the {card}, which could have been played first.",
                moved=moved,
                card=card,
            )
        case Cost.GONE:
            return say(
                "The {moved} left too soon: the {card} could have gone on it.",
                moved=moved,
                card=card,
            )
        case Cost.TAKE_BACK:
            return say(
                "The {moved} covered the {card}, which could have come back from its foundation.",
                moved=moved,
                card=card,
            )
        case Cost.PARTNER:
            return say(
                "That used up the {moved}, which could have been paired with the {card}.",
                moved=moved,
                card=card,
            )
        case Cost.SPACE:
            return say(
                "The {moved} took an empty column that the {card} could have had.",
                moved=moved,
                card=card,
            )
        case Cost.CELL:
            return say(
                "The {moved} took a cell that the {card} could have had.", moved=moved, card=card
            )
        case Cost.ROOM:
            return say(
                "The {moved} took up room that could have moved the {card} with its run.",
                moved=moved,
                card=card,
            )
        case Cost.DRAW:
            return say(
                "The {card} could have been played before you went to the stock.",
                card=card,
            )
        case Cost.STOCK_ORDER if len(claim.cards) > 1:
            return say(
                "Taking the {moved} changed which cards the stock brings up: "
                "it now skips the {card}.",
                moved=moved,
                card=card,
            )
    return say("Taking the {moved} changed which cards the stock brings up.", moved=moved)


def _lasting_cost(claim: Claim, moved: Card, card: Card) -> Words:
    match claim.kind:
        case Cost.PLACE:
            return say(
                "The {moved} took the place on the {under}, "
                "and now the {card} can never be played.",
                moved=moved,
                under=claim.cards[1],
                card=card,
            )
        case Cost.COVER:
            return say(
                "The {moved} buried the {card}, which can now never be played.",
                moved=moved,
                card=card,
            )
        case Cost.GONE | Cost.PARTNER:
            return say(
                "With the {moved} gone, the {card} can never be played.", moved=moved, card=card
            )
        case Cost.SPACE:
            return say(
                "The {moved} took an empty column, and now the {card} can never be played.",
                moved=moved,
                card=card,
            )
        case Cost.CELL:
            return say(
                "The {moved} took a cell, and now the {card} can never be played.",
                moved=moved,
                card=card,
            )
        case Cost.DRAW:
            return say("After that turn of the stock, the {card} can never be played.", card=card)
    return say("After that, the {card} can never be played.", card=card)


def _cost_to_an_unseen_card(claim: Claim, moved: Card) -> Words:
    match claim.kind:
        case Cost.PLACE:
            return say(
                "The {moved} took the place on the {under} "
                "where a card not yet seen could have gone.",
                moved=moved,
                under=claim.cards[1],
            )
        case Cost.SPACE:
            return say(
                "The {moved} took an empty column that a card not yet seen could have had.",
                moved=moved,
            )
    return say("The {moved} left too soon: a card not yet seen could have used it.", moved=moved)


def _judged_move(claim: Claim) -> Words:
    number = claim.number
    match claim.kind:
        case Blame.MISTAKE:
            return say("Move {number} lost the game: a mistake.", number=number)
        case Blame.UNLUCKY:
            return say(
                "Move {number} was unlucky: by the cards in view, it was as good as any.",
                number=number,
            )
        case Blame.CLOSE_CALL:
            return say(
                "Move {number} was a close call: another looked better, but not clearly.",
                number=number,
            )
        case Blame.NO_GOOD_CHOICE:
            return say(
                "Move {number} was not the best in view, but the best would have lost too.",
                number=number,
            )
        case Mark.POOR:
            return say(
                "Move {number} was poor by the cards in view, but you got away with it.",
                number=number,
            )
        case Mark.GOOD_FIND:
            return say(
                "Move {number} was a good find: most other moves were clearly worse.", number=number
            )
        case Mark.BEST_FIND:
            return say("Your best find was move {number}.", number=number)
        case Mark.LOWEST_CHANCE:
            return say(
                "Your narrowest escape was at move {number}, where your chance looked lowest.",
                number=number,
            )
        case Mark.NARROWEST:
            return say_counted(
                "Your narrowest escape was move {number}: at least one other move would have lost.",
                "Your narrowest escape was move {number}: "
                "at least {count} other moves would have lost.",
                len(claim.moves),
                number=number,
            )
    return say("The win was gone after move {number}.", number=number)


def _fact(claim: Claim) -> Words:
    count = claim.number
    match claim.kind:
        case Fact.BETTER:
            return say("Better:")
        case Fact.WOULD_WIN:
            return say("As the hidden cards lay, this wins:")
        case Fact.DRAW_TO:
            return say("Draw until the {card} comes up.", card=claim.cards[0])
        case Fact.DRAW_AND_PLAY if claim.cards:
            return say(
                "Draw until the {card} comes up, and move it to {target}.",
                card=claim.cards[0],
                target=pile_name(claim.pile),
            )
        case Fact.DRAW_AND_PLAY:
            return say_counted(
                "Draw once, and move the card that comes up to {target}.",
                "Draw {count} times, and move the card that comes up to {target}.",
                count,
                target=pile_name(claim.pile),
            )
        case Fact.DRAW_TIMES:
            return say_counted("Draw once.", "Draw {count} times.", count)
        case Fact.GETS_TO:
            return say_counted(
                "Goal: playing the {card}, in {count} move.",
                "Goal: playing the {card}, in {count} moves.",
                len(claim.moves),
                card=claim.cards[0],
            )
        case Fact.TEMPTING_LOSES:
            return say(
                "The cards in view could not tell you this: a move that looks as good loses."
            )
        case Fact.ONLY_WIN:
            return say("Any other move would lose.")
        case Fact.CHANCE:
            return estimate(count / 100)
        case Fact.LOST_BETWEEN:
            return say(
                "The game was lost somewhere from move {first} to move {last}, "
                "but the move that lost it could not be found.",
                first=count + 1,
                last=count + len(claim.moves),
            )
        case Fact.KEEPS_WIN:
            return say("Good: you can still win.")
        case Fact.LOSES_WIN:
            return say("That cannot be won. Undo, and try another way.")
        case Fact.NO_SOLUTION:
            return say("There is no solution from here: the game can't be won.")
        case Fact.WENT_BACK:
            return say_counted(
                "Back {count} move, to a winnable position. Redo reverses this.",
                "Back {count} moves, to a winnable position. Redo reverses this.",
                count,
            )
        case Fact.WINS_IN:
            return say_counted(
                "Every card is known, and this move wins.",
                "Every card is known, and this solution wins in {count} moves.",
                len(claim.moves),
            )
        case Fact.WON:
            return say_counted("Won in {count} move.", "Won in {count} moves.", count)
    return say_counted(
        "The computer wins this deal in {count} move.",
        "The computer wins this deal in {count} moves.",
        len(claim.moves),
    )


_WORDINGS: dict[type, Callable[[Claim], Words]] = {
    Goal: _goal,
    Cost: _cost,
    Blame: _judged_move,
    Mark: _judged_move,
    Fact: _fact,
}
