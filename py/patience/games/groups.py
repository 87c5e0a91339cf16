"""The headings under which a picker lists the games."""

from __future__ import annotations

from typing import NamedTuple

from patience.words import Words, say, say_as


class Group(NamedTuple):
    name: Words
    advice: Words  # one line that helps a newcomer choose


FIRST = Group(
    say_as("group of games", "Start here"),
    say("New to solitaire? Try Klondike on Easy."),
)
QUICK = Group(
    say_as("group of games", "Quick games"),
    say("Easy to learn, and played by single taps."),
)
OPEN = Group(
    say_as("group of games", "Every card in view"),
    say("Nothing is hidden, so you can plan from the first move."),
)
LONG = Group(
    say_as("group of games", "Longer games"),
    say("Big tables, with many cards to turn up."),
)
OWN = Group(
    say_as("group of games", "House rules"),
    say("Games with rules of their own."),
)

GROUPS = {"first": FIRST, "quick": QUICK, "open": OPEN, "long": LONG, "own": OWN}
