"""The friend whose win is to be beaten in the game on the table."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from patience.engines.work import Verdict
from patience.errors import PatienceError
from patience.help.part import Part
from patience.help.prover import Prover
from patience.narration.numbers import duration
from patience.play.attempt import Attempt
from patience.play.challenge import Challenge, challenge_in
from patience.play.origin import Origin
from patience.table.messages import Choice
from patience.table.table import Table
from patience.words import Words, say, say_as, say_counted

WATCH_RIVAL = Choice(say_as("button", "Watch their game"), "watch-rival")
_NOTE = "challenge"


class Rival(Part):
    """A challenge comes with an address, and is kept with the game once that has begun."""

    def __init__(self, table: Table, prover: Prover) -> None:
        self._table = table
        self._prover = prover
        self._linked: dict[Origin, Challenge] = {}  # by the addresses that this tab has opened
        self._attempt: Attempt | None = None
        self._is_kept = False
        self.challenge: Challenge | None = None

    def read_address(self, parameters: Mapping[str, str], origin: Origin | None) -> None:
        """`origin` is the deal that it names. Raises PatienceError for a bad challenge."""
        if "beat" in parameters and (origin is None or origin.exercise):
            raise PatienceError(say("The address has moves, but no deal to play them on."))
        if origin and (challenge := challenge_in(parameters, origin)):
            self._linked[origin], self._attempt = challenge, None

    def follow(self) -> None:
        attempt, player = self._table.attempt, self._table.player
        if attempt is not self._attempt:
            kept = _kept_challenge(player.notes_on(attempt).get(_NOTE), attempt.origin)
            self._attempt, self.challenge = attempt, self._linked.get(attempt.origin, kept)
            self._is_kept = self.challenge == kept
            if self.challenge:
                self._prover.knowledge.learn_verdict(attempt.positions[0], Verdict.WINNABLE)
        if self.challenge and attempt.is_started and not self._is_kept:
            player.annotate(attempt, _NOTE, self.challenge.parameters())
            self._is_kept = True

    def mark_to_beat(self) -> Words | None:
        if not (challenge := self.challenge):
            return None
        return say_counted(
            "To beat: {count} move in {time} ({name}).",
            "To beat: {count} moves in {time} ({name}).",
            len(challenge.moves),
            time=duration(challenge.seconds),
            name=challenge.name or say("your friend's game"),
        )

    def outcome(self) -> Words | None:
        """Of a won game. The moves decide, as only they are checked."""
        if not self.challenge:
            return None
        lead = len(self.challenge.moves) - self._table.attempt.cursor
        if lead > 0:
            return say_counted(
                "You beat the challenge by {count} move.",
                "You beat the challenge by {count} moves.",
                lead,
            )
        if lead < 0:
            return say_counted(
                "You took {count} move more than the challenge.",
                "You took {count} moves more than the challenge.",
                -lead,
            )
        return say("You matched the challenge: the same number of moves.")


def _kept_challenge(note: object, origin: Origin) -> Challenge | None:
    """It may have been imported, so it is checked as a link is."""
    if isinstance(note, dict):
        with suppress(PatienceError):
            return challenge_in({name: str(value) for name, value in note.items()}, origin)
    return None
