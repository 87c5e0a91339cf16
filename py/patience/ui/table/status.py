"""Keeps the header, the toolbar, the page hooks and the standing message in step with the game."""

from __future__ import annotations

import js

from patience.coach.judgement import Status
from patience.coach.knowledge import Question
from patience.games import SiteGame
from patience.narration.moves import duration
from patience.play.deal_list import RATING_NAMES
from patience.solver import DEFAULT_LIMIT
from patience.ui.game_table import GameTable
from patience.ui.hints import GO_BACK, Hints
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Properties, Timer, set_attribute
from patience.ui.platform.runtime import on_offline_ready, site_url
from patience.ui.prover import Prover
from patience.ui.table.notice import DISMISS, Choice, Message

_NEW_DEAL = Choice("New deal", "new-deal")
_REVIEW = Choice("Review", "review")
_GIVE_UP = Choice("Give up", "review")
_OFFLINE = "Ready to play offline."
DAMAGE = "A stored record was damaged. It is kept aside, and Export includes it."


def guide_url(game: SiteGame) -> str:
    return f"{site_url()}guides/{game.family}.html"


class StatusDisplay:
    def __init__(self, table: GameTable, prover: Prover, hints: Hints, actions: Actions) -> None:
        self._table = table
        self._prover = prover
        self._hints = hints
        self._properties = Properties()
        self._hooks: dict[str, object] = {}
        self._clock_timer = Timer(self.show_clock)
        self.is_offline_ready = False
        self._offline_is_news = False
        self._rating: int | None = None
        actions.add("dismiss", self._dismiss)
        table.on_open.append(self._on_open)
        table.on_change.append(self._on_change)
        prover.on_news.append(self.refresh)
        prover.askers.append(self._coach_question)
        on_offline_ready(self._on_offline_ready)

    def show_error(self, text: str) -> None:
        """In place of a game."""
        put = self._properties.put
        self._clock_timer.cancel()
        self._table.notice.say(None)
        self._table.notice.stand(Message())
        self._set_hooks({"game": None, "deal": None, "moves": None, "state": "error"})
        js.document.title = "Patience"
        put("game-name", "textContent", "Patience")
        put("deal-name", "textContent", "")
        put("counters", "hidden", True)
        js.document.getElementById("loading-text").textContent = text
        for name in ("new-deal", "restart", "undo", "redo", "hint", "menu", "picker"):
            put(name, "disabled", True)
        for name in ("finish", "timeline", "playback"):
            put(name, "hidden", True)
        put("toolbar", "hidden", False)
        put("carry-on", "hidden", False)

    @property
    def _is_coaching(self) -> bool:
        return self._table.player.settings.is_on("coach") and not self._table.attempt.is_won

    def refresh(self) -> None:
        table, put = self._table, self._properties.put
        if not table.is_open:
            return
        attempt, shown, game = table.attempt, table.shown, table.game
        settings = table.player.settings
        # Until the first move, turning the coach off again leaves the game unaided.
        if self._is_coaching and attempt.is_started and not attempt.was_coached:
            attempt.was_coached = True
            table.save()
        score = shown.score(settings["scoring"])
        put("game-name", "textContent", game.name.replace(",", " ·"))
        put("deal-name", "textContent", self._deal_name())
        put("moves", "textContent", str(shown.cursor))
        put("score", "textContent", str(score or 0))
        put("score-box", "className", "unused" * (score is None))
        put("undo", "disabled", not attempt.can_undo)
        put("redo", "disabled", not attempt.can_redo)
        put("hint", "disabled", attempt.is_won)
        for name in ("new-deal", "restart", "menu", "picker"):
            put(name, "disabled", False)
        put("hint", "hidden", not game.offers_hint)
        put("rules", "hidden", game.offers_hint)
        put("finish", "hidden", not self._hints.finishing_line)
        put("toolbar", "hidden", bool(table.replay))
        put("playback", "hidden", not table.replay)
        put("timeline", "hidden", not table.replay)
        put("play-on", "disabled", shown.is_won)
        put("counters", "hidden", False)
        put("carry-on", "hidden", True)
        self.show_clock()
        if not table.replay:
            table.notice.stand(self._standing_message())
        state = "won" if attempt.is_won else "stuck" if self._prover.is_dead_end else "playing"
        # data-moves goes last: whoever watches it may rely on all the rest.
        self._set_hooks(
            {
                "game": game.id,
                "deal": attempt.origin.deal or "",
                "state": "playing" if table.replay else state,
                "moves": shown.cursor,
            }
        )

    def show_clock(self) -> None:
        """Wakes once a second, and only while a running clock is on show."""
        if not self._table.is_open:
            return
        clock, is_shown = self._table.attempt.clock, self._table.player.settings.is_on("clock")
        seconds = clock.seconds
        self._properties.put("time", "textContent", duration(seconds))
        self._properties.put("time-box", "className", "unused" * (not is_shown))
        if clock.is_running and is_shown:
            self._clock_timer.start(1005 - seconds % 1 * 1000)
        else:
            self._clock_timer.cancel()

    def _set_hooks(self, hooks: dict[str, object]) -> None:
        for name, value in hooks.items():
            if name not in self._hooks or self._hooks[name] != value:
                set_attribute(self._table.board.element, f"data-{name}", value)
        self._hooks = hooks

    def _on_open(self) -> None:
        game, origin = self._table.game, self._table.attempt.origin
        self._rating = self._table.player.deals.rating(game, origin.deal)
        self._properties.put("rules", "href", guide_url(game))
        js.document.title = f"{game.name} · {origin.label} · Patience"

    def _on_change(self) -> None:
        table = self._table
        if table.attempt.is_started:
            self._offline_is_news = False
            self._stop_teaching()
        self.refresh()

    def _deal_name(self) -> str:
        attempt = self._table.attempt
        parts = [attempt.origin.label]
        if attempt.is_practice or (self._is_coaching and not attempt.game.offers_hint):
            parts.append("Practice")
        elif self._rating:
            parts += ["Winnable"] * (not attempt.origin.daily) + [RATING_NAMES[self._rating]]
        else:
            parts.append("Not proved")
        return " · ".join(parts)

    def _standing_message(self) -> Message:
        table, player = self._table, self._table.player
        attempt, game = table.attempt, table.game
        unsaved = f"This game is not being saved. {player.save_problem}" * bool(player.save_problem)
        if attempt.is_won:
            return Message(f"You won! {unsaved}", (Choice("Result", "result"), _REVIEW), "good")
        if self._prover.is_dead_end:
            why = (
                "no move makes progress" if game.legal_moves(attempt.position) else "no moves left"
            )
            choices = (Choice("Undo", "undo"),) * attempt.can_undo + (_NEW_DEAL,)
            # Where there is no Hint, a review makes the rest of the game practice.
            review = _REVIEW if game.offers_hint or attempt.is_practice else _GIVE_UP
            last = Choice("Go back", "go-back") if self._is_coaching else review
            text = f"Dead end: {why}." + " Not being saved." * bool(unsaved)
            return Message(text, (*choices, last), "bad")
        if player.found_damage:
            return Message(f"{DAMAGE} {unsaved}", (DISMISS,), "bad")
        if self._hints.finishing_line:
            return Message(f"The rest plays itself. {unsaved}", (), "good")
        if player.settings.is_on("coach"):
            status = self._hints.judgement().status
            is_lost = status in (Status.NO_LONGER, Status.LOST)
            tone = {Status.WINNABLE: "good", Status.UNDECIDED: ""}.get(status, "bad")
            return Message(f"{status.value} {unsaved}", (GO_BACK,) * is_lost, tone)
        if unsaved:
            return Message(unsaved)
        offline = _OFFLINE * self._offline_is_news
        if not self._rating and attempt.origin.deal and not attempt.cursor:
            return Message(
                f"This deal is not on our proved list: it may have no solution. {offline}"
            )
        if not player.settings.is_on(f"told_{game.family}"):
            rules = Choice("Rules", "", link=guide_url(game))
            return Message(f"{game.how_to} {offline}", (rules,) * game.offers_hint + (DISMISS,))
        return Message(offline)

    def _coach_question(self) -> Question | None:
        table = self._table
        if table.replay or not table.player.settings.is_on("coach"):
            return None
        judgement = self._hints.judgement()
        if judgement.is_lost:
            return judgement.next_question()
        return self._prover.knowledge.question(table.position, DEFAULT_LIMIT)

    def _dismiss(self) -> None:
        table = self._table
        if table.notice.passing:
            table.notice.say(None)
        elif table.player.found_damage:
            table.player.found_damage = False
        else:
            self._offline_is_news = False
            self._stop_teaching()
        self.refresh()

    def _stop_teaching(self) -> None:
        player, name = self._table.player, f"told_{self._table.game.family}"
        if not player.settings.is_on(name):
            player.choose(name, "on")

    def _on_offline_ready(self) -> None:
        player = self._table.player
        self.is_offline_ready = True
        if not player.settings.is_on("told_offline"):
            self._offline_is_news = True
            player.choose("told_offline", "on")
            self.refresh()
