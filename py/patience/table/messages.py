"""What the message strip shows: a sentence, its choices, and the timeline of a replay."""

from __future__ import annotations

from typing import Literal, NamedTuple, Protocol

from patience.rules.cards import Card
from patience.rules.notation import Move
from patience.words import Words, say, say_as

Tone = Literal["", "good", "bad", "hint"]


class Choice(NamedTuple):
    label: Words
    action: str  # one of the dealer's buttons, or something that the page does by itself
    value: str | None = None  # for an action of the page's that needs one


class Spoken(Protocol):
    """A claim about the game, with its sentence."""

    @property
    def words(self) -> Words: ...


class Message(NamedTuple):
    text: Words | None = None
    choices: tuple[Choice, ...] = ()
    tone: Tone = ""
    is_brief: bool = False  # it gives way after a moment, and leaves the status's choices in view
    pointed: Move | None = None  # a move to make, which the table marks
    made: Move | None = None  # the player's own move that it speaks of
    claims: tuple[Spoken, ...] = ()  # all that the text says about the cards
    named: tuple[tuple[str, Card], ...] = ()  # other cards that it speaks of, with their piles


class Timeline(NamedTuple):
    """The slider and chart of a review or a solution."""

    length: int
    last_winnable: int
    first_lost: int
    label: Words
    is_playing: bool
    chances: tuple[float | None, ...]  # at each position, where cards were unseen
    marks: tuple[tuple[int, str], ...]  # a position, and what the move made from it was


DISMISS = Choice(say_as("button", "Dismiss"), "dismiss")
NEW_DEAL = Choice(say_as("button", "New deal"), "new-deal")
UNDO = Choice(say_as("button", "Undo"), "undo")
REVIEW = Choice(say_as("button", "Review"), "review")
GO_BACK = Choice(say_as("button", "Back to the last winnable position"), "go-back")
NO_SOLVER = Message(
    say("Hints and solutions are not working just now."),
    (Choice(say_as("button", "Retry"), "retry-solver"),),
    "bad",
)
