"""What the dealer asks of each of its parts."""

from __future__ import annotations

from collections.abc import Callable

from patience.help.questions import Question
from patience.table.messages import Message

Buttons = dict[str, Callable[[], object]]


class Part:
    """One job at the table. A part overrides what it needs of these, and the dealer calls each
    on all of its parts in one order, taking the first button, question or message that it gets.
    """

    def buttons(self) -> Buttons:
        """What it does when a button is pressed, by the button's name."""
        return {}

    def follow(self) -> None:
        """Called when another position is on show."""

    def update(self) -> None:
        """Called after every command, such as an answer from the worker. It may move the cards."""

    def question(self) -> Question | None:
        """Work for the worker that the player is waiting for."""
        return None

    def idle_question(self) -> Question | None:
        """Work to do while nobody is waiting."""
        return None

    def message(self) -> Message | None:
        """What it has to say about the position on show."""
        return None
