"""What bad input raises. Every message is one sentence that a player can read."""


class PatienceError(ValueError):
    """Input that cannot be used."""


class NotationError(PatienceError):
    """Text that is not a card, a move or a deal number."""


class LayoutError(PatienceError):
    """Layout text that does not describe a position of the game."""


class IllegalMoveError(PatienceError):
    """A well-formed move that the rules refuse."""


def quoted(text: str) -> str:
    """Somebody's text, cut short and kept to one line, for an error message."""
    return repr(text if len(text) <= 24 else text[:24] + "…")
