"""What the message strip says, and the choices that it offers."""

from __future__ import annotations

from typing import Literal, NamedTuple

from patience.words import Words, say, say_as

Tone = Literal["", "good", "bad", "hint"]


class Choice(NamedTuple):
    label: Words
    action: str  # one of the dealer's buttons, or something that the page does by itself


class Message(NamedTuple):
    text: Words | None = None
    choices: tuple[Choice, ...] = ()
    tone: Tone = ""
    is_brief: bool = False  # it gives way after a moment, and leaves the standing choices in view


DISMISS = Choice(say_as("button", "Dismiss"), "dismiss")
NEW_DEAL = Choice(say_as("button", "New deal"), "new-deal")
REVIEW = Choice(say_as("button", "Review"), "review")
GO_BACK = Choice(say_as("button", "Back to the last winnable position"), "go-back")
NO_SOLVER = Message(
    say("The solver is not working, so there is no answer yet."),
    (Choice(say_as("button", "Retry"), "retry-solver"),),
    "bad",
)
