"""The game on the table: its moves, its clock and its save."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from patience.errors import PatienceError
from patience.games import SiteGame
from patience.narration.announcements import announce_difference, announce_moves
from patience.play.attempt import Attempt
from patience.play.origin import Origin, is_switched_on
from patience.record.player import Player
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.position import Position
from patience.table.events import Announced, Event, Opened, Refused, Shifted, Won
from patience.table.messages import Message
from patience.words import Words, joined, say


class Permissions(NamedTuple):
    """What the page that embeds the game allows."""

    is_locked: bool = False  # there is no way to another game or deal
    allows_help: bool = True

    @classmethod
    def of(cls, parameters: Mapping[str, str]) -> Permissions:
        return cls(
            is_switched_on(parameters.get("locked")), is_switched_on(parameters.get("help", ""))
        )

    @property
    def allows_sending(self) -> bool:
        """To another device, where the game on the table would have neither limit."""
        return self.allows_help and not self.is_locked

    def parameters(self) -> dict[str, str]:
        locked = {"locked": "1"} if self.is_locked else {}
        return locked if self.allows_help else locked | {"help": "off"}


class Table:
    """Holds what is on show, and notes each change in `events` for the dealer to report."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.permissions = Permissions()
        self.is_open = False
        self.attempt: Attempt
        self.replay: Attempt | None = None  # a review or a solution, shown in place of the attempt
        self.passing: Message | None = None  # lasts until the position changes
        self.hinted: Sequence[Move] = ()  # the hint on show, then the moves that follow it
        self.has_verdict = False  # of a lesson or a puzzle, which then takes no more moves
        self.has_unsaved_play = False
        self.events: list[Event] = []
        self.turn = 0  # counts the changes of what is on show
        self._absences: set[str] = set()

    @property
    def shown(self) -> Attempt:
        return self.replay or self.attempt

    @property
    def game(self) -> SiteGame:
        return self.shown.game

    @property
    def position(self) -> Position:
        return self.shown.position

    @property
    def takes_input(self) -> bool:
        return self.is_open and not (self.shown.is_won or self.has_verdict or self.is_paused)

    @property
    def offers_hint(self) -> bool:
        return self.game.offers_hint and self.permissions.allows_help

    @property
    def is_paused(self) -> bool:
        return self.is_open and not self.replay and self.attempt.is_paused

    @property
    def is_in_play(self) -> bool:
        """Is the player's own game on show, and not yet won?"""
        return self.is_open and not (self.replay or self.attempt.is_won or self.has_verdict)

    def open(self, attempt: Attempt, *, is_dealt: bool = True) -> None:
        """Puts a game on the table. The one before stays saved."""
        is_same = self.is_open and (self.game, self.position) == (attempt.game, attempt.position)
        self.stop_clock()
        self.attempt, self.replay, self.is_open = attempt, None, True
        self.player.note_opened(attempt)
        self.events.append(Opened(not is_same, is_dealt))
        self._note_change()
        self.announce(say("{game}. {deal}.", game=attempt.game, deal=attempt.origin.label))

    def switch_to(self, find: Callable[[], Attempt]) -> None:
        """Opens a game that the player chose. Raises PatienceError if the table is locked."""
        if self.permissions.is_locked:
            raise PatienceError(say("This table is locked to one game."))
        self.stop_clock()  # which saves the game that is left, as it may be the one to be found
        attempt = find()
        self.open(attempt)
        self.player.remember(attempt)

    def open_origin(self, origin: Origin) -> None:
        self.switch_to(lambda: self.player.attempt_at(origin))

    def adopt(self, attempt: Attempt) -> None:
        """Takes over the same game as it is stored, without saving it back."""
        self.attempt = attempt
        if not self.replay:
            self._note_change(Shifted())

    def close(self) -> None:
        self.stop_clock()
        self.is_open, self.replay = False, None
        self._note_change()

    def show_replay(self, replay: Attempt | None) -> None:
        """Shows another line of the same deal, or with None the attempt again."""
        self.stop_clock()
        self.replay = replay
        self._note_change(Shifted())

    def seek(self, index: int) -> None:
        assert self.replay
        self.replay.cursor = max(0, min(index, len(self.replay.moves)))
        self._note_change(Shifted())

    def play(self, moves: Sequence[Move], news: Words | None = None, sent_home: int = 0) -> None:
        """The dealer saves the moves, as it may first let their cards set off."""
        game, before = self.game, self.position
        self.attempt.play(*moves, sent_home=sent_home)
        self.has_unsaved_play = True
        went_home = moves[0] not in STOCK_MOVES and game.home.claims(moves[0])
        run = self.attempt.run or 0
        streak = say("Run of {length}.", length=run) if run > 1 else None
        self._moved_on(news or joined(announce_moves(game, before, moves), streak), went_home)

    def undo(self) -> None:
        before = self.position
        if self.shown.can_undo:
            self.shown.undo()
            difference = announce_difference(self.game, before, self.position)
            self._moved_back(joined(say("Undone."), difference))

    def redo(self) -> None:
        before = self.position
        if self.shown.can_redo:
            self.shown.redo()
            difference = announce_difference(self.game, before, self.position)
            self._moved_on(joined(say("Redone."), difference), went_home=False)

    def restart(self) -> None:
        if not self.replay:
            has_way_back = self.attempt.can_undo
            self.attempt.restart()
            way_back = say("Redo returns to where you were.") if has_way_back else None
            start = say("Back at the start of the deal.")
            is_from_deal = self.attempt.origin.deal and not self.attempt.floor
            back = start if is_from_deal else say("Back where you began.")
            self._moved_back(joined(back, way_back))

    def go_back(self, index: int) -> None:
        before = self.position
        self.attempt.go_back(index)
        self._moved_back(announce_difference(self.game, before, self.position))

    def refuse(self, reason: Words, pile: str = "", size: int = 0) -> None:
        self.events.append(Refused(pile, size))
        self.say(Message(reason, tone="bad", is_brief=True))

    def say(self, message: Message | None) -> None:
        if message and message.text and message == self.passing:
            self.announce(message.text)  # a live region that does not change stays silent
        self.passing = message

    def announce(self, words: Words) -> None:
        self.events.append(Announced(words))

    def save(self) -> None:
        self.has_unsaved_play = False
        self.player.save(self.attempt)

    def set_absent(self, reason: str, is_absent: bool) -> None:
        """The clock stands still while there is any reason, such as a hidden tab."""
        self._absences = self._absences | {reason} if is_absent else self._absences - {reason}
        if self._absences:
            self.stop_clock()

    def pause(self) -> None:
        """Until any button is pressed, in this tab or another."""
        if self.is_in_play and not self.is_paused:
            self.attempt.clock.stop()
            self.attempt.pauses += 1
            self.save()

    def resume(self) -> None:
        if self.is_open and self.attempt.is_paused:
            self.attempt.pauses += 1
            self.save()

    def stop_clock(self) -> None:
        if self.is_open and self.attempt.clock.is_running:
            self.attempt.clock.stop()
            self.save()

    def mind_clock(self) -> None:
        if self.is_open and not (self.replay or self.is_paused or self._absences):
            self.attempt.resume_clock()
        else:
            self.stop_clock()

    def _moved_on(self, news: Words, went_home: bool) -> None:
        self._moved_back(news, Shifted(not self.replay, went_home))
        if self.attempt.is_won and not self.replay:
            self.announce(say("You won!"))
            self.events.append(Won(self.attempt.cursor))

    def _moved_back(self, news: Words, event: Shifted | None = None) -> None:
        if not (self.replay or self.has_unsaved_play):
            self.save()
        self._note_change(event or Shifted())
        self.announce(news)

    def _note_change(self, *events: Event) -> None:
        self.turn += 1
        self.passing, self.hinted = None, ()
        self.events += events
