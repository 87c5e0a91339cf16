"""Which game is on the table: by address, by the player's choice, or as stored elsewhere."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from patience.dealer.deals import last_attempt, new_deal
from patience.dealer.rival import Rival
from patience.dealer.seeker import Seeker
from patience.errors import PatienceError, UnseenCardsError
from patience.games import SiteGame, get_game
from patience.games.house import name_game
from patience.help.part import Buttons, Part
from patience.play.attempt import Attempt
from patience.play.daily import latest_day
from patience.play.origin import Origin, from_parameters, is_switched_on, pasted
from patience.play.survey import NoDealYetError
from patience.rules.layout.text import format_layout
from patience.rules.notation import MAX_MOVES
from patience.rules.position import Position
from patience.table.messages import DISMISS, Choice, Message
from patience.table.table import Permissions, Table
from patience.words import Words, joined, say, say_as

if TYPE_CHECKING:
    from patience.help.lessons.tutor import Tutor

KINDS = ("lesson", "puzzle", "drill")  # of exercise, as an address names them
NO_SYLLABUS = say("The lessons and puzzles could not be downloaded. Check your connection.")
_RETRY = Choice(say_as("button", "Retry"), "retry-address")
_ADVISE = Choice(say("Solve my game"), "solve-address")


class Navigation(Part):
    def __init__(self, table: Table, rival: Rival, seeker: Seeker) -> None:
        self._seeker = seeker
        self._rival = rival
        self.tutor: Tutor | None = None
        self._table = table
        self._player = table.player
        self._given_up: Origin | None = None
        self._visit: tuple[Origin, Position] | None = None  # whence, and what is being looked at
        self.error: Words | None = None  # why a bad address left the table empty
        self.remedy: Choice | None = None  # what the page can do about that

    def buttons(self) -> Buttons:
        return {"new-deal": lambda: self._seeker.when_dealt(self._new_deal)}

    @property
    def latest_day(self) -> date:
        """The newest daily that may be opened."""
        return latest_day(self._player.time.today(), self._player.time.stamp())

    @property
    def is_visiting(self) -> bool:
        return self._visit is not None

    def open_address(self, read_parameters: Callable[[], Mapping[str, str]]) -> None:
        """A bad address changes nothing that is stored."""
        self._seeker.when_dealt(lambda: self._open_address(read_parameters))

    def _open_address(self, read_parameters: Callable[[], Mapping[str, str]]) -> None:
        table = self._table
        table.stop_clock()
        try:
            parameters = read_parameters()
            table.permissions = Permissions.of(parameters)
            attempt, is_named = self._attempt_at(parameters)
            self._rival.read_address(parameters, attempt.origin if is_named else None)
        except NoDealYetError:
            table.close()
            self.error = self.remedy = None
            raise
        except PatienceError as error:
            table.close()
            self.error = joined(say("This link cannot be opened."), error.words)
            self.remedy = self._remedy_for(error)
            return
        if is_switched_on(parameters.get("fresh")) and attempt.origin.is_practice:
            attempt.restart()
        if is_named and not (table.permissions.allows_help or attempt.origin.daily):
            attempt.is_set_task |= not attempt.is_started
        table.open(attempt, is_dealt=table.is_open)
        # A link that is only looked at must not displace the game that is being played.
        if not is_named and not self._player.saves.is_stored(attempt):
            self._player.remember(attempt)

    def open_layout(self, origin: Origin) -> None:
        """The same text gives the same game, which the player may not expect."""
        self._table.open_origin(origin)
        if self._table.attempt.cursor:
            text = say("You have played this layout before, and this is where you left it.")
            self._table.say(
                Message(text, (Choice(say_as("button", "Restart"), "restart"), DISMISS))
            )

    def open_game(self, game: SiteGame | None = None) -> None:
        """Where the player left off, in one game or in any."""
        find = partial(last_attempt, self._player, game)
        self._seeker.when_dealt(partial(self._table.switch_to, find))

    def open_save(self, key: str) -> None:
        def pick_up() -> Attempt:
            if attempt := self._player.saves.pick_up(key):
                return attempt
            raise PatienceError(self._player.damage() or say("That game is no longer stored."))

        self._table.switch_to(pick_up)

    def _new_deal(self) -> None:
        """Leaving a begun game for a new deal gives it up."""
        table, player, left = self._table, self._player, self._table.attempt
        if table.permissions.is_locked:
            return
        origin = new_deal(player, left.game, other_than=left.origin.deal or 0)
        gives_up = left.is_started and not (left.origin.exercise or player.has_won(left))
        if gives_up:
            table.stop_clock()
            player.record_result(left)
        self._table.open_origin(origin)
        is_listed = player.deals.rating(left.game, origin.deal)
        if gives_up and is_listed and table.permissions.allows_help and not player.save_problem:
            self._given_up = left.origin
            review = Choice(say_as("button", "Review it"), "review-given-up")
            table.say(Message(say("The game you left is kept in History."), (review, DISMISS)))

    def return_to_given_up(self) -> None:
        """For its review. The new game comes back if that is declined, or closed."""
        table = self._table
        if self._given_up:
            table.stop_clock()
            whence = table.attempt.origin
            table.open(self._player.attempt_at(self._given_up), is_dealt=False)
            self._visit = whence, table.position

    def update(self) -> None:
        table = self._table
        if not self._visit:
            return
        whence, position = self._visit
        if (table.attempt.origin, table.attempt.position) != (self._given_up, position):
            self._visit = None
        elif not (table.replay or table.passing):
            self._visit = None
            table.open(self._player.attempt_at(whence), is_dealt=False)

    def follow_record(self, *, keeps_moves: bool = False) -> None:
        """Takes in what another tab, an import or the archive knows of the game on the table."""
        table, saves = self._table, self._player.saves
        self._player.house_games()  # whose names may have changed
        if table.is_open:
            saves.take_in_help(table.attempt)
            if not (keeps_moves or table.replay) and (newer := saves.newer(table.attempt)):
                table.adopt(newer)

    def origin_on_show(self) -> Origin:
        """What opens at the position on the table."""
        attempt = self._table.shown
        if attempt.cursor > MAX_MOVES:
            return pasted(attempt.game, format_layout(attempt.game, attempt.position))
        if attempt.cursor or attempt.origin.opening:
            return attempt.origin.continued(attempt.played)
        return attempt.origin.for_others()

    def _remedy_for(self, error: PatienceError) -> Choice | None:
        if isinstance(error, UnseenCardsError) and self._table.permissions == Permissions():
            return _ADVISE
        return _RETRY if error.words == NO_SYLLABUS else None

    def _attempt_at(self, parameters: Mapping[str, str]) -> tuple[Attempt, bool]:
        """The attempt, and whether the address names its deal."""
        player = self._player
        if "game" not in parameters:
            if {"deal", "daily", "layout", "moves", *KINDS} & parameters.keys():
                raise PatienceError(say("It does not say which game to play."))
            return last_attempt(player), False
        game, today = get_game(parameters["game"]), player.time.today()
        if game.is_house and not (game in player.house_games() and game.own_name):
            name_game(game, parameters.get("name", ""))
        if kind := next((kind for kind in KINDS if kind in parameters), None):
            if not (self.tutor and self.tutor.syllabus):
                raise PatienceError(NO_SYLLABUS)
            return player.attempt_at(self.tutor.origin_of(game, kind, parameters[kind])), True
        origin = from_parameters(game, parameters, player.deals, today, self.latest_day)
        return (player.attempt_at(origin), True) if origin else (last_attempt(player, game), False)
