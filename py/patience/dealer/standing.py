"""The message that stands under the player's own game while nothing more pressing is said."""

from __future__ import annotations

from patience.dealer.coaching import Coaching
from patience.dealer.finishing import Finishing
from patience.dealer.messages import DISMISS, NEW_DEAL, REVIEW, Choice, Message
from patience.dealer.navigation import DAMAGE
from patience.dealer.prover import Prover
from patience.dealer.table import Table
from patience.words import Words, joined, say, say_as

_UNDO = Choice(say_as("button", "Undo"), "undo")
_GAMES_WORTH_KEEPING = 3


class Standing:
    def __init__(
        self, table: Table, prover: Prover, coaching: Coaching, finishing: Finishing
    ) -> None:
        self._table = table
        self._player = table.player
        self._prover = prover
        self._coaching = coaching
        self._finishing = finishing
        self._offline_is_news = False
        self._storage_risk: Words | None = None

    def follow(self) -> None:
        if self._table.attempt.is_started:
            self._stop_teaching()

    def note_offline_ready(self) -> None:
        if not self._player.settings.is_on("told_offline"):
            self._offline_is_news = True
            self._player.choose("told_offline", "on")

    def note_storage_risk(self, risk: Words) -> None:
        """It is told once there is a record worth keeping."""
        player = self._player
        if not player.settings.is_on("told_storage"):
            played = sum(figures.played for figures in player.overview().values())
            self._storage_risk = risk if played >= _GAMES_WORTH_KEEPING else None

    def dismiss(self) -> None:
        if self._table.passing:
            self._table.say(None)
        elif self._player.found_damage:
            self._player.found_damage = False
        elif self._storage_risk:
            self._storage_risk = None
            self._player.choose("told_storage", "on")
        else:
            self._stop_teaching()

    def saving_problem(self) -> Words | None:
        problem = self._player.save_problem
        return problem and joined(say("This game is not being saved."), problem)

    def message(self, on_a_task: Message | None) -> Message:
        """A problem with saving is added to whatever else is said, and hides nothing."""
        message, problem = (
            on_a_task or self._about_the_game() or self._for_a_newcomer(),
            self.saving_problem(),
        )
        choices = tuple(filter(self._is_allowed, message.choices))
        return message._replace(text=joined(message.text, problem), choices=choices)

    def _about_the_game(self) -> Message | None:
        attempt = self._table.attempt
        if attempt.is_won:
            return Message(
                say("You won!"), (Choice(say_as("button", "Result"), "result"), REVIEW), "good"
            )
        if self._prover.is_dead_end:
            return self._dead_end()
        if self._player.found_damage:
            return Message(DAMAGE, (DISMISS,), "bad")
        if self._finishing.is_offered:
            return Message(say("The game is safe: Finish plays the rest."), (), "good")
        if self._storage_risk and not attempt.is_started:
            return Message(
                self._storage_risk, (Choice(say_as("button", "Export"), "export"), DISMISS)
            )
        return self._coaching.message()

    def _dead_end(self) -> Message:
        attempt = self._table.attempt
        if attempt.game.moves(attempt.position):
            text = say("Dead end: no move makes progress.")
        else:
            text = say("Dead end: no moves left.")
        last = (
            Choice(say_as("button", "Go back"), "go-back") if self._coaching.is_active else REVIEW
        )
        return Message(text, (_UNDO, NEW_DEAL, last) if attempt.can_undo else (NEW_DEAL,), "bad")

    def _for_a_newcomer(self) -> Message:
        attempt, game = self._table.attempt, self._table.game
        offline = say("Ready to play offline.") if self._offline_is_news else None
        deal = attempt.origin.deal
        if deal and not attempt.cursor and not self._player.deals.rating(game, deal):
            doubt = say("This deal is not on our proved list: it may have no solution.")
            return Message(joined(doubt, offline))
        if self._player.settings.is_on(f"told_{game.family}"):
            return Message(offline)
        rules = Choice(say_as("button", "Rules"), "rules")
        return Message(
            joined(game.how_to, offline), (rules, DISMISS) if game.offers_hint else (DISMISS,)
        )

    def _is_allowed(self, choice: Choice) -> bool:
        terms = self._table.terms
        return not (
            (choice == NEW_DEAL and terms.is_locked) or (choice == REVIEW and not terms.allows_help)
        )

    def _stop_teaching(self) -> None:
        self._offline_is_news = False
        name = f"told_{self._table.game.family}"
        if not self._player.settings.is_on(name):
            self._player.choose(name, "on")
