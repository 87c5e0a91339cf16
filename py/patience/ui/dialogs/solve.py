"""Solve my game: a position from real cards or another program."""

from __future__ import annotations

from patience.dealer import Dealer
from patience.games import GAMES, get_game
from patience.play.origin import pasted
from patience.rules.layout.text import format_layout
from patience.rules.shuffle import LAST_DEAL
from patience.storage.draft import Draft
from patience.ui.dialogs.controls import button, field, game_select
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import by_id, h
from patience.words import say


class SolveDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._actions = actions
        actions.add("solve", self._show)
        actions.add("keep-draft", self._keep_draft)
        actions.add_with_value("open-layout", self._open_layout)

    def _show(self) -> None:
        draft = self._dealer.player.draft
        game = GAMES.get(draft.game) if draft and draft.text else None
        area = h(
            "textarea",
            draft.text if draft else "",
            id="layout-text",
            rows=10,
            spellcheck="false",
            autocapitalize="characters",
            data_change="keep-draft",
        )
        self._sheet.show(
            "solve",
            say("Solve my game"),
            game_select(game or self._dealer.attempt.game, "layout-game", "keep-draft"),
            field(say("Layout text"), area),
            h(
                "p.note",
                say("Help with the cards of a game begun here counts for that game too."),
            ),
            h(
                "div.buttons",
                button(
                    say("Solve it"),
                    "open-layout",
                    "watch-as-warned",
                    picture="coach",
                    kind="button.primary",
                ),
                button(say("Play it"), "open-layout", picture="hand"),
            ),
        )
        self._keep_draft()

    def _keep_draft(self) -> None:
        game, area = get_game(by_id("layout-game").value), by_id("layout-text")
        area.placeholder = format_layout(game, game.deal(LAST_DEAL))
        self._dealer.player.draft = Draft(game.id, area.value)

    def _open_layout(self, then: str) -> None:
        origin = pasted(get_game(by_id("layout-game").value), by_id("layout-text").value)
        self._sheet.close()
        self._dealer.open_layout(origin)
        if then:
            self._actions.run(then)
