"""Times, shares and chances as a player reads them."""

from __future__ import annotations

from patience.words import Percent, Words, say, verbatim


def duration(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def percentage(part: int, whole: int) -> Words:
    """Only all is 100%, and only none is 0%."""
    percent = (200 * part + whole) // (2 * whole)  # a half rounds up
    return verbatim(Percent(min(99, max(1, percent)) if 0 < part < whole else percent))


def estimate(chance: float) -> Words:
    """In tenths, which is as fine as the estimate is good."""
    tenths = round(10 * chance)
    if tenths == 0:
        return say("Estimated chance: under 1 in 10.")
    if tenths == 10:
        return say("Estimated chance: over 9 in 10.")
    return say("Estimated chance: about {tenths} in 10.", tenths=tenths)
