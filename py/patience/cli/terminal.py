"""Somebody's text, made safe to print."""


def printable(text: str) -> str:
    """Spells out control codes, which a terminal would obey, and bytes that are not text."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
