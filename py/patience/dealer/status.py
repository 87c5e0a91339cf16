"""The messages about the game as a whole, and the tips for a newcomer."""

from __future__ import annotations

from typing import TYPE_CHECKING

from patience.dealer.finishing import Finishing
from patience.dealer.rival import WATCH_RIVAL, Rival
from patience.dealer.safekeeping import Safekeeping
from patience.engines.work import Verdict
from patience.games import SiteGame
from patience.help.part import Buttons, Part
from patience.help.prover import Prover
from patience.table.messages import DISMISS, REVIEW, Choice, Message
from patience.table.table import Table
from patience.words import Words, joined, say, say_as

if TYPE_CHECKING:
    from patience.help.coach import Coach

_VERDICTS = {
    Verdict.WINNABLE: say("This deal can be won."),
    Verdict.UNWINNABLE: say("This deal cannot be won, however it is played."),
    Verdict.UNKNOWN: say(
        "We could not tell whether this deal can be won. It may have no solution."
    ),
}


class Status(Part):
    """Says that the game is won, stuck or safe, or that stored games are at risk."""

    def __init__(
        self, table: Table, prover: Prover, finishing: Finishing, rival: Rival, tips: Tips
    ) -> None:
        self._rival = rival
        self._table = table
        self._player = table.player
        self._prover = prover
        self.coach: Coach | None = None
        self._finishing = finishing
        self._tips = tips
        self.safekeeping = Safekeeping(table.player)

    def buttons(self) -> Buttons:
        return {"dismiss": self._dismiss}

    @property
    def is_coached(self) -> bool:
        return self.coach is not None and self.coach.is_active

    def _dismiss(self) -> None:
        if self._table.passing:
            self._table.say(None)
        elif self._player.damage():
            self._player.records.forget_damage()
        elif self.safekeeping.offer and not self._table.attempt.is_started:
            self.safekeeping.note_answered()
        else:
            self._tips.stop()

    def saving_problem(self) -> Words | None:
        problem = self._player.save_problem
        return problem and joined(say("This game is not being saved."), problem)

    def message(self) -> Message | None:
        attempt = self._table.attempt
        if attempt.is_won:
            result = Choice(say_as("button", "Result"), "result")
            choices = result, WATCH_RIVAL if self._rival.challenge else REVIEW
            return Message(joined(say("You won!"), self._rival.outcome()), choices, "good")
        if self._prover.is_dead_end:
            return self._dead_end()
        if damage := self._player.damage():
            return Message(damage, (DISMISS,), "bad")
        if self._finishing.is_offered:
            return Message(say("You are sure to win: Finish plays the rest."), (), "good")
        return None if attempt.is_started else self.safekeeping.offer

    def _dead_end(self) -> Message:
        """Undo and New deal are in the toolbar, where they stay under the finger."""
        attempt = self._table.attempt
        if attempt.game.moves(attempt.position):
            text = say("Dead end: no move makes progress.")
        else:
            text = say("Dead end: no moves left.")
        if not attempt.cursor:
            return Message(text, tone="bad")
        if attempt.can_undo and not self._table.permissions.is_locked:
            text = joined(text, say("Undo some moves, or start a new deal."))
        back = Choice(say_as("button", "Go back"), "go-back") if self.is_coached else REVIEW
        return Message(text, (back, WATCH_RIVAL) if self._rival.challenge else (back,), "bad")


class Tips(Part):
    """What a deal opens with: whether it can be won, a mark to beat, and how to play."""

    def __init__(self, table: Table, prover: Prover, rival: Rival) -> None:
        self._prover = prover
        self._rival = rival
        self._table = table
        self._player = table.player
        self._offline_is_news = False
        self._told: set[SiteGame] = set()

    def follow(self) -> None:
        if self._table.attempt.is_started:
            self.stop()

    def note_offline_ready(self) -> None:
        if not self._player.settings.is_on("told_offline"):
            self._offline_is_news = True
            self._player.choose("told_offline", "on")

    def message(self) -> Message:
        attempt, game = self._table.attempt, self._table.game
        offline = say("Ready to play offline.") if self._offline_is_news else None
        deal, news = attempt.origin.deal, self._rival.mark_to_beat()
        is_unlisted = deal and not self._player.deals.rating(game, deal)
        if is_unlisted and not (news or attempt.cursor or attempt.origin.opening):
            verdict = self._prover.deal_verdict()
            news = _VERDICTS[verdict] if verdict else None
            if verdict in (Verdict.UNWINNABLE, Verdict.UNKNOWN):
                return Message(joined(news, offline))
        if self._is_told:
            return Message(joined(news, offline) if news else offline)
        rules = Choice(say_as("button", "Rules"), "rules")
        choices = (rules, DISMISS) if game.offers_hint else (DISMISS,)
        return Message(joined(news, game.how_to, None if news else offline), choices)

    def stop(self) -> None:
        self._offline_is_news = False
        game = self._table.game
        if game.is_shipped and not self._is_told:
            self._player.choose(f"told_{game.family}", "on")
        self._told.add(game)

    @property
    def _is_told(self) -> bool:
        """Rules of one's own are told again on each visit."""
        game = self._table.game
        if game.is_shipped:
            return self._player.settings.is_on(f"told_{game.family}")
        return game in self._told
