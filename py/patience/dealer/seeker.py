"""Finds winnable deals for a game that came with no list of them."""

from __future__ import annotations

from collections.abc import Callable

from patience.engines.solver import Solution
from patience.games import SiteGame
from patience.help.part import Buttons, Part
from patience.help.questions import Question, Task
from patience.play.survey import NoDealYetError
from patience.rules.shuffle import LAST_DEAL
from patience.table.messages import Choice, Message
from patience.table.table import Table
from patience.words import say, say_as

SAMPLE = 30  # deals that an estimate rests on

_FINDING = say("Finding a deal that can be won…")
_NONE_FOUND = say("No deal that can be won has turned up for these rules.")
_UNPROVED = Choice(say("Play any shuffle"), "play-unproved")
_CANCEL = Choice(say_as("button", "Cancel"), "stop-seeking")
_AGAIN = Choice(say("Look again"), "seek-again")


class Seeker(Part):
    """While the player waits, the game on the table stays there, and a move calls the wait off."""

    def __init__(self, table: Table) -> None:
        self.sampled: SiteGame | None = None  # whose chances the player wants to know
        self._table = table
        self._deals = table.player.deals
        self._awaited: tuple[SiteGame, Callable[[], None], int] | None = None
        self._tries: dict[SiteGame, tuple[int, Question]] = {}

    def buttons(self) -> Buttons:
        return {
            _CANCEL.action: self._stop,
            _AGAIN.action: self._look_again,
            _UNPROVED.action: self._play_unproved,
        }

    def sample(self, game: SiteGame | None) -> None:
        self.sampled = game

    def when_dealt(self, action: Callable[[], None]) -> None:
        """Does something that may need a new deal: now, or as soon as there is one."""
        self._awaited = None
        try:
            action()
        except NoDealYetError as wanted:
            self._table.say(None)
            self._awaited = wanted.game, action, self._table.turn

    @property
    def _game(self) -> SiteGame | None:
        """That the player is waiting for."""
        is_waiting = self._awaited and self._awaited[2] == self._table.turn
        return self._awaited[0] if self._awaited and is_waiting else None

    def question(self) -> Question | None:
        for game in filter(None, (self._game, self.sampled)):
            survey = self._deals.survey(game)
            is_awaited = game is self._game
            if (is_awaited and not survey.is_hopeless) or (
                not is_awaited and survey.tried < SAMPLE
            ):
                return self._try(game, is_awaited)
        return None

    def idle_question(self) -> Question | None:
        """The next deal is found while this one is played."""
        game = self._table.game
        if self._deals.has_list(game) or self._table.permissions.is_locked:
            return None
        survey = self._deals.survey(game)
        return None if survey.unplayed or survey.is_hopeless else self._try(game, is_awaited=False)

    def learn(self, question: Question, solution: Solution) -> bool:
        """Whether the question was this part's."""
        for game, (deal, asked) in self._tries.items():
            if asked == question:
                del self._tries[game]
                survey = self._deals.survey(game)
                survey.learn(deal, solution.verdict, solution.positions)
                if self._awaited and game is self._game and survey.unplayed:
                    self.when_dealt(self._awaited[1])
                return True
        return False

    def message(self) -> Message | None:
        if not (game := self._game):
            return None
        way_back = (_CANCEL,) if self._table.is_open else ()
        if self._deals.survey(game).is_hopeless:
            return Message(_NONE_FOUND, (_UNPROVED, _AGAIN, *way_back))
        return Message(_FINDING, way_back)

    def _try(self, game: SiteGame, is_awaited: bool) -> Question:
        """The same question until it is answered, so that the worker can go on with it."""
        if game not in self._tries:
            deal = self._table.player.random.randint(1, LAST_DEAL)
            limit = self._deals.survey(game).limit(is_awaited)
            self._tries[game] = deal, Question(Task.SOLVE, game, game.deal(deal), (limit,))
        return self._tries[game][1]

    def _stop(self) -> None:
        self._awaited = None

    def _look_again(self) -> None:
        if self._game:
            self._deals.survey(self._game).try_again()

    def _play_unproved(self) -> None:
        if self._awaited and (game := self._game):
            self._deals.survey(game).unplayed.append(
                self._table.player.random.randint(1, LAST_DEAL)
            )
            self.when_dealt(self._awaited[1])
