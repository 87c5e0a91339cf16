"""Positions in and out: Solve my game, sharing as text or a link, and the embed snippet."""

from __future__ import annotations

from patience.games import get_game
from patience.play.origin import pasted
from patience.rules.layout.text import format_layout
from patience.rules.notation import MAX_MOVES
from patience.rules.shuffle import LAST_DEAL
from patience.ui.dialogs.clipboard import copy
from patience.ui.dialogs.sheet import Sheet, button, game_select
from patience.ui.game_table import GameTable
from patience.ui.input.actions import Actions
from patience.ui.platform.address import link_to
from patience.ui.platform.dom import Element, by_id, h
from patience.ui.platform.runtime import site_url


class ShareDialogs:
    def __init__(self, table: GameTable, sheet: Sheet, actions: Actions) -> None:
        self._table = table
        self._sheet = sheet
        self._actions = actions
        actions.add("solve", self._show_solve)
        actions.add("share", self._show_share)
        actions.add("embed", self._show_embed)
        actions.add_with_value("layout-game", self._show_example)
        actions.add_with_value("open-layout", self._open_layout)
        actions.add_with_value("copy", self._copy)

    def _show_solve(self) -> None:
        area = h(
            "textarea", id="layout-text", rows=10, spellcheck="false", autocapitalize="characters"
        )
        self._sheet.show(
            "solve",
            "Solve my game",
            h(
                "p",
                "Type in a game from real cards or another program: one column a line, buried card "
                "first. Write a face-down card like <7H>, and begin the stock's line with Talon:",
            ),
            game_select(self._table.game, "layout-game", "layout-game"),
            h("label.field", h("span", "Layout text"), area),
            h(
                "div.buttons",
                button("Solve it", "open-layout", "watch", picture="coach", kind="button.primary"),
                button("Play it", "open-layout", picture="hand"),
            ),
        )
        self._show_example(self._table.game.id)

    def _show_example(self, game_id: str) -> None:
        game = get_game(game_id)
        by_id("layout-text").placeholder = format_layout(game, game.deal(LAST_DEAL))

    def _open_layout(self, then: str) -> None:
        origin = pasted(get_game(by_id("layout-game").value), by_id("layout-text").value)
        self._sheet.close()
        self._table.open_origin(origin)
        if then:
            self._actions.run(then)

    def _show_share(self) -> None:
        attempt, game = self._table.shown, self._table.game
        layout = format_layout(game, attempt.position)
        origin = attempt.origin.continued(attempt.played) if attempt.cursor else attempt.origin
        if attempt.cursor > MAX_MOVES:
            origin = pasted(game, layout)
        # Face-down cards stay out of the page, so their text goes only to the clipboard.
        is_secret = bool(attempt.position.stock or any(attempt.position.hidden))
        self._sheet.show(
            "share",
            "Share this position",
            *_copyable("Link", link_to(origin), 3),
            *(
                (
                    h("p.note", "The layout text names the face-down cards too."),
                    h(
                        "div.buttons",
                        button("Copy layout text", "copy", "Layout text", picture="copy"),
                    ),
                )
                if is_secret
                else _copyable("Layout text", layout, 9)
            ),
        )

    def _show_embed(self) -> None:
        origin, site = self._table.attempt.origin, site_url()
        choice = f' deal="{origin.deal}"' if origin.deal else ""
        if origin.daily == self._table.player.time.today():
            choice = ' daily="today"'
        element = (
            f'<script type="module" src="{site}embed.js"></script>\n'
            f'<patience-game game="{origin.game.id}"{choice}></patience-game>'
        )
        source = link_to(origin).replace("&", "&amp;")
        frame = f'<iframe src="{source}" title="Patience" width="100%" height="600"></iframe>'
        example = h("a", "See an example page", href=f"{site}embed.html", target="_blank")
        self._sheet.show(
            "embed",
            "Embed",
            h("p", "Paste either of these into your page to put this deal there. ", example),
            *_copyable("Element", element, 4),
            *_copyable("Plain frame", frame, 3),
        )

    def _copy(self, name: str) -> None:
        area = by_id(_area_id(name))
        text = area.value if area else format_layout(self._table.game, self._table.position)
        copy(self._sheet, text, f"The {name.lower()}")


def _area_id(name: str) -> str:
    return "copy-" + name.lower().replace(" ", "-")


def _copyable(name: str, text: str, rows: int) -> tuple[Element, Element]:
    area = h("textarea", text, id=_area_id(name), readonly=True, rows=rows)
    return (
        h("label.field", h("span", name), area),
        h("div.buttons", button(f"Copy {name.lower()}", "copy", name, picture="copy")),
    )
