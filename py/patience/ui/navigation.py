"""Which game is on the table: by address, by New deal, or following another tab."""

from __future__ import annotations

from pyodide.ffi import JsException

from patience.errors import PatienceError
from patience.games import SiteGame, get_game
from patience.play.attempt import Attempt
from patience.play.origin import from_parameters
from patience.storage.saves import SAVES
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.platform import address
from patience.ui.platform.dom import Timer
from patience.ui.platform.runtime import is_embedded
from patience.ui.table.notice import DISMISS, Choice, Message
from patience.ui.table.status import StatusDisplay


class Navigation:
    def __init__(self, table: GameTable, status: StatusDisplay, actions: Actions) -> None:
        self._table = table
        self._player = table.player
        self._status = status
        self._actions = actions
        self._given_up: Attempt | None = None
        self._prune_timer = Timer(self._player.prune_saves)
        self._follow_timer = Timer(self._follow)
        actions.add("new-deal", lambda: self.new_deal(table.game))
        actions.add("carry-on", lambda: table.open(self._player.last_attempt()))
        actions.add("review-given-up", self._review_given_up)
        table.on_open.append(self._follow)

    def open_address(self) -> None:
        """A bad address changes nothing that is stored."""
        table = self._table
        table.pause()
        try:
            attempt = self._attempt_at(address.read_parameters())
        except PatienceError as error:
            table.close()
            self._status.show_error(f"This link cannot be opened. {error}")
            return
        table.open(attempt, animate=table.is_open)
        table.tell_host("ready")

    def new_deal(self, game: SiteGame) -> None:
        """Leaving a begun game for a new deal of the same one gives it up."""
        table, left = self._table, self._table.attempt
        origin = self._player.new_deal(game, other_than=left.origin.deal or 0)
        gives_up = game is left.game and left.is_started and not left.is_won
        if gives_up:
            table.pause()
            self._player.record_result(left)
        table.open_origin(origin)
        if gives_up and self._player.deals.rating(game, origin.deal):
            self._given_up = left
            review = Choice("Review it", "review-given-up")
            text = "The game you left is kept under Games."
            table.notice.say(
                None if self._player.save_problem else Message(text, (review, DISMISS))
            )
        self._prune_timer.start(1000)

    def on_stored_elsewhere(self, key: str) -> None:
        """Keeps up with another tab on the same game. Frames on one page stay independent."""
        table = self._table
        follows = table.is_open and not table.replay and not is_embedded()
        if follows and key == SAVES + table.attempt.key and (saved := self._player.saves.load(key)):
            table.adopt(saved)

    def _attempt_at(self, parameters: dict[str, str]) -> Attempt:
        player = self._player
        if "game" not in parameters:
            if {"deal", "daily", "layout", "moves"} & parameters.keys():
                raise PatienceError("It does not say which game to play.")
            return player.last_attempt()
        game = get_game(parameters["game"])
        origin = from_parameters(game, parameters, player.deals, player.time.today())
        return player.attempt_at(origin) if origin else player.last_attempt(game)

    def _follow(self) -> None:
        try:
            address.follow(self._table.attempt.origin)
        except JsException:
            self._follow_timer.start(5000)  # browsers ration address changes

    def _review_given_up(self) -> None:
        if self._given_up:
            self._table.open(self._given_up, animate=False)
            self._actions.run("review")
