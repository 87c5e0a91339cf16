"""What bad input raises. Every message is one sentence that a player can read."""

from patience.words import Words, verbatim


class PatienceError(ValueError):
    """Input that cannot be used. `str` gives the reason in English, and `words` in any language.

    Plain text is only for errors that never reach a page.
    """

    def __init__(self, *reason: object) -> None:
        given = reason[0] if len(reason) == 1 else None
        super().__init__(*([given.english] if isinstance(given, Words) else reason))
        self.words = given if isinstance(given, Words) else verbatim(str(self))


class NotationError(PatienceError):
    """Text that is not a card, a move or a deal number."""


class LayoutError(PatienceError):
    """Layout text that does not describe a position of the game."""


class UnseenCardsError(LayoutError):
    """A layout with `??`, where every card must be known."""


class IllegalMoveError(PatienceError):
    """A well-formed move that the rules refuse."""


def quoted(text: str) -> str:
    """Somebody's text, cut short and kept to one line, for an error message."""
    return repr(text if len(text) <= 24 else text[:24] + "…")
