"""The headings under which the picker folds games that have no parent."""

from __future__ import annotations

from patience.words import Words, say_as

# A game of the group "first" has a row of its own.
GROUPS: dict[str, Words | None] = {
    "first": None,
    "quick": say_as("group of games", "Quick games"),
    "own": say_as("group of games", "House rules"),
}
