"""What bad input raises. Every message is one sentence that a player can read."""

from patience.words import Words, say, verbatim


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


class RulesError(PatienceError):
    """Rules that cannot be played. `key` names the one at fault, as a game file does."""

    other = ""  # the key that it cannot be combined with, if that is the fault

    def __init__(self, key: str, reason: Words | str) -> None:
        # Translators: the reason is a whole sentence, worded to follow a colon.
        super().__init__(say("{place}: {reason}", place=key, reason=reason))
        self.key, self.reason = key, reason

    def __reduce__(self) -> tuple[object, ...]:
        return RulesError, (self.key, self.reason)

    @staticmethod
    def clash(key: str, other: str) -> "RulesError":
        error = RulesError(key, cannot_combine(other))
        error.other = other
        return error


def cannot_combine(other: Words | str) -> Words:
    return say("this does not go with the choice for {other}.", other=other)


def quoted(text: str, longest: int = 24) -> str:
    """Somebody's text, cut short and kept to one line, for an error message."""
    return repr(text if len(text) <= longest else text[:longest] + "…")
