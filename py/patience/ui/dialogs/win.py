"""The win: a celebration that any key or press skips, then the result."""

from __future__ import annotations

import js

from patience.dealer import Dealer
from patience.dealer.rival import WATCH_RIVAL
from patience.dealer.today import Today
from patience.narration.levels import full_name
from patience.narration.numbers import duration
from patience.play.attempt import Attempt
from patience.play.challenge import Challenge
from patience.table.events import Event as Happening
from patience.table.events import Opened, Shifted, Won
from patience.table.messages import Choice
from patience.ui.dialogs.challenge import challenge_label, side_by_side
from patience.ui.dialogs.controls import button, figures
from patience.ui.dialogs.sheet import Sheet
from patience.ui.dialogs.your_data import copy_offer
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, Event, Timer, by_id, h, icon, listen
from patience.ui.table.motion import CELEBRATION_MS
from patience.ui.table.view import View
from patience.words import Value, Words, joined, listed, say, say_as, say_counted

_LANDING_MS = 320


class WinScreen:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions, view: View) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._actions = actions
        self._view = view
        self._is_on_its_way = False
        self._pressed_since_win = False
        self._won_at = 0.0
        self._celebration_timer = Timer(self._celebrate)
        self._screen_timer = Timer(self._show_unasked)
        actions.add("result", self._show)
        actions.add("win", self._show)
        listen(view.board.element, "pointerdown", self._note_press)
        listen(view.board.element, "click", self._skip_by_press)
        listen(js.document, "keydown", self._skip_by_key)

    def follow(self, events: list[Happening]) -> None:
        scene = self._dealer.scene
        if not scene or any(isinstance(event, Opened | Shifted) for event in events):
            self._call_off()
        if any(isinstance(event, Won) for event in events):
            self._begin()
        is_shown = self._sheet.is_open and self._sheet.kind == "win"
        if is_shown and not (scene and scene.state == "won"):
            self._sheet.close()
        elif is_shown:
            self._compare()

    def _begin(self) -> None:
        self._is_on_its_way, self._pressed_since_win = True, False
        self._won_at = js.performance.now()
        if self._view.board.motion.is_wanted:
            self._celebration_timer.start(self._view.cascade_ms + _LANDING_MS)
        else:
            self._view.sounds.play("win")
            self._screen_timer.start(0)

    def _celebrate(self) -> None:
        self._view.board.celebrate()
        self._view.sounds.play("win")
        self._screen_timer.start(CELEBRATION_MS)

    def _note_press(self, _: Event) -> None:
        self._pressed_since_win = True

    def _skip_by_press(self, _: Event) -> None:
        """The press that made the winning move must not skip its own celebration."""
        if self._is_on_its_way and self._pressed_since_win and not self._actions.is_echo:
            self._view.board.motion.stop()
            self._show()

    def _skip_by_key(self, event: Event) -> None:
        is_fresh = self._is_on_its_way and event.timeStamp > self._won_at and not event.repeat
        if is_fresh and not self._sheet.is_open:
            event.preventDefault()  # or the same key would act on the win screen
            self._view.board.motion.stop()
            self._show()

    def _call_off(self) -> None:
        self._is_on_its_way = False
        self._celebration_timer.cancel()
        self._screen_timer.cancel()

    def _show_unasked(self) -> None:
        """It gives way to a dialog opened meanwhile; Result stays in the message strip."""
        if self._sheet.is_open:
            self._call_off()
        else:
            self._show()

    def _show(self) -> None:
        self._call_off()
        dealer, attempt = self._dealer, self._dealer.attempt
        today = Today(dealer.player) if attempt.origin.daily else None
        practice = say_as("deal", "Practice") if attempt.is_practice else None
        name = joined(full_name(attempt.game), attempt.origin.label, practice, between=" · ")
        self._sheet.show(
            "win",
            say("You won!"),
            h(
                "div.half",
                h("p.note", name),
                *self._honours(attempt, today),
                *self._result(attempt),
            ),
            h("div.half.next", *self._buttons(attempt, today), *copy_offer(dealer)),
        )
        if problem := dealer.saving_problem():
            self._sheet.report(problem)
        self._compare()

    def _result(self, attempt: Attempt) -> list[Element]:
        dealer = self._dealer
        if challenge := dealer.rival.challenge:
            outcome = h("p.boast", dealer.rival.outcome())
            return [outcome, *side_by_side(Challenge.of(attempt), challenge)]
        values: dict[Words, Value] = {
            say("Time"): duration(attempt.clock.seconds),
            say("Your moves"): attempt.cursor,
            say("Computer's moves"): "…",
        }
        if dealer.scene and dealer.scene.score is not None:
            values[say("Score")] = dealer.scene.score
        numbers = figures(values)
        numbers.children.item(2).lastElementChild.id = "solver-moves"
        return [numbers, h("p.help-used", _help_used(attempt))]

    def _honours(self, attempt: Attempt, today: Today | None) -> list[Element]:
        bests, honours = self._dealer.player.personal_bests(attempt), []
        if today and today.streak:
            streak = say_counted(
                "Daily streak: {count} day", "Daily streak: {count} days", today.streak
            )
            honours.append(h("li", icon("flame"), streak))
        if bests.time:
            honours.append(h("li", icon("star-filled"), say("Personal best: fastest win")))
        if bests.moves:
            honours.append(h("li", icon("star-filled"), say("Personal best: fewest moves")))
        return [h("ul.honours", *honours)] if honours else []

    def _buttons(self, attempt: Attempt, today: Today | None) -> list[Element | None]:
        permissions, day = self._dealer.permissions, attempt.origin.daily
        has_rival = self._dealer.rival.challenge is not None
        following = today.next_after(attempt.game) if today and not permissions.is_locked else None
        next_daily = following and button(
            say("Next daily: {game}", game=full_name(following)),
            "play-daily",
            f"{following.id} today",
            picture="calendar",
            kind="button.primary",
        )
        new_deal = button(
            say_as("button", "New deal"),
            "close-then",
            "new-deal",
            picture="new",
            kind="button" if following or has_rival else "button.primary",
        )
        share = button(
            say("Share result"), "share-daily", f"{attempt.game.id} {day}", picture="share"
        )
        kind = "button.primary" if has_rival and not following else "button"
        challenge = button(challenge_label(self._dealer), "challenge", picture="trophy", kind=kind)
        watch = WATCH_RIVAL if has_rival else Choice(say("Watch a solution"), "watch")
        looking_back = h(
            "div.buttons",
            button(say_as("button", "Review"), "close-then", "review", picture="review"),
            button(watch.label, "close-then", watch.action, picture="play"),
        )
        return [
            challenge if has_rival else None,
            next_daily,
            h("div.buttons", None if permissions.is_locked else new_deal, share if day else None),
            None if has_rival else challenge,
            looking_back if permissions.allows_help else None,
        ]

    def _compare(self) -> None:
        if (figure := by_id("solver-moves")) and (moves := self._dealer.solver_moves()) is not None:
            figure.textContent = str(moves or "\N{EN DASH}")


def _help_used(attempt: Attempt) -> Words:
    helps = []
    if attempt.hints:
        helps.append(say_counted("{count} hint", "{count} hints", attempt.hints))
    if attempt.undos:
        helps.append(say_counted("{count} undo", "{count} undos", attempt.undos))
    if attempt.was_coached:
        helps.append(say("the coach, a review or a solution"))
    return say("Help used: {helps}.", helps=listed(helps)) if helps else say("Help used: none.")
