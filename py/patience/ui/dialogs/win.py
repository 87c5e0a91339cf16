"""The win: a celebration that any key or press skips, then the result."""

from __future__ import annotations

import js

from patience.coach.knowledge import Question
from patience.narration.moves import counted, duration
from patience.solver import DEFAULT_LIMIT
from patience.ui.dialogs.sheet import Sheet, button, figures
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Event, Timer, by_id, h, listen
from patience.ui.prover import Prover

_LANDING_MS, _ADMIRING_MS = 320, 1100


class WinScreen:
    def __init__(self, table: GameTable, sheet: Sheet, actions: Actions, prover: Prover) -> None:
        self._table = table
        self._sheet = sheet
        self._prover = prover
        self._is_on_its_way = False
        self._pressed_since_win = False
        self._won_at = 0.0
        self._celebration_timer = Timer(self._celebrate)
        self._screen_timer = Timer(self._show_unasked)
        actions.add("result", self._show)
        listen(table.board.element, "pointerdown", self._note_press)
        listen(table.board.element, "click", self._skip_by_press)
        listen(js.document, "keydown", self._skip_by_key)
        table.on_win.append(self._on_win)
        table.on_change.append(self._call_off)
        table.on_close.append(self._call_off)
        prover.on_news.append(self._compare)
        prover.askers.append(self._question)
        sheet.on_close.append(self._on_close)

    def _on_win(self, wait: float) -> None:
        self._is_on_its_way, self._pressed_since_win = True, False
        self._won_at = js.performance.now()
        if self._table.board.motion.is_wanted:
            self._celebration_timer.start(wait + _LANDING_MS)
        else:
            self._table.sounds.play("win")
            self._screen_timer.start(0)

    def _celebrate(self) -> None:
        board = self._table.board
        piles = [board.piles[name].sprites[::-1] for name in self._table.game.foundations]
        cards = [(sprite.element, sprite.at) for pile in piles for sprite in pile]
        board.motion.celebrate(cards, board.geometry)
        self._table.sounds.play("win")
        self._screen_timer.start(_ADMIRING_MS)

    def _note_press(self, _: Event) -> None:
        self._pressed_since_win = True

    def _skip_by_press(self, _: Event) -> None:
        """The press that made the winning move must not skip its own celebration."""
        if self._is_on_its_way and self._pressed_since_win:
            self._table.board.motion.stop()
            self._show()

    def _skip_by_key(self, event: Event) -> None:
        is_fresh = self._is_on_its_way and event.timeStamp > self._won_at and not event.repeat
        if is_fresh and not self._sheet.is_open:
            event.preventDefault()  # or the same key would act on the win screen
            self._table.board.motion.stop()
            self._show()

    def _call_off(self) -> None:
        self._is_on_its_way = False
        self._celebration_timer.cancel()
        self._screen_timer.cancel()
        if self._sheet.kind == "win" and not self._table.attempt.is_won:
            self._sheet.close()

    def _on_close(self) -> None:
        if self._sheet.kind == "win" and self._table.is_open and self._table.shown.is_won:
            self._table.board.motion.stop()

    def _show_unasked(self) -> None:
        """It gives way to a dialog opened meanwhile; Result stays in the message strip."""
        if self._sheet.is_open:
            self._call_off()
        else:
            self._show()

    def _show(self) -> None:
        self._call_off()
        attempt, player = self._table.attempt, self._table.player
        values: dict[str, object] = {
            "Time": duration(attempt.clock.seconds),
            "Your moves": attempt.cursor,
            "Solver's line": "…",
        }
        if (score := attempt.score(player.settings["scoring"])) is not None:
            values["Score"] = score
        helped = [counted(attempt.hints, "hint")] * bool(attempt.hints)
        helped += [counted(attempt.undos, "undo")] * bool(attempt.undos)
        helped += ["the coach or a review"] * attempt.was_coached
        numbers = figures(values)
        numbers.children.item(2).lastElementChild.id = "solver-moves"
        day = attempt.origin.daily
        self._sheet.show(
            "win",
            "You won!",
            h(
                "p.note",
                f"{attempt.game.name} · {attempt.origin.label}"
                + " · Practice" * attempt.is_practice,
            ),
            numbers,
            h("p.help-used", f"Help used: {', '.join(helped) or 'none'}."),
            h(
                "div.buttons",
                button("New deal", "close-then", "new-deal", picture="new", kind="button.primary"),
                button("Share result", "share-daily", f"{attempt.game.id} {day}", picture="share")
                if day
                else None,
            ),
            h(
                "div.buttons",
                button("Review", "close-then", "review", picture="review"),
                button("Watch a solution", "close-then", "watch", picture="play"),
            ),
        )
        self._compare()

    def _question(self) -> Question | None:
        attempt = self._table.attempt
        if not attempt.is_won:
            return None
        return self._prover.knowledge.question(attempt.positions[0], DEFAULT_LIMIT)

    def _compare(self) -> None:
        if (figure := by_id("solver-moves")) and not self._question():
            line = self._table.proved_line(self._table.attempt.positions[0])
            figure.textContent = str(len(line) or "None")
