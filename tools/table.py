"""Plays the built site through Playwright, by the page's hooks and real input."""

from __future__ import annotations

from collections.abc import Iterable

from playwright.sync_api import Locator, Page

from patience.rules.notation import DRAW, HOME, RECYCLE, STOCK, WASTE, Move, format_moves

Point = tuple[float, float]

# A point on the part of a card that shows, `size` cards from the top, or on an empty pile.
_POINT = """async ([name, size]) => {
  while (document.querySelector("[data-settling]")) {
    await new Promise(requestAnimationFrame);
  }
  const pile = document.querySelector(`[data-pile="${name}"]`);
  const card = [...pile.querySelectorAll(".card")].at(-size) ?? pile;
  card.getAnimations().forEach((animation) => animation.finish());
  const box = card.getBoundingClientRect();
  if (size === 1) return [box.x + box.width / 2, box.y + box.height / 2];
  const across = {left: box.width - 4, right: 4}[pile.dataset.fan] ?? box.width / 2;
  return [box.x + across, box.y + 4];
}"""

_DRAW_BUTTON = """() => {
  const box = document.querySelector("#table .draw")?.getBoundingClientRect();
  return box && [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Table:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.element = page.locator("#table")
        self.notice = page.locator("#notice-text")
        self.dialog = page.locator("#dialog")

    def open(self, query: str = "", moves: Iterable[Move] = ()) -> Table:
        """Loads the page afresh at `?query`."""
        self.page.goto("./?" + _with_moves(query, moves))
        return self.wait_until_loaded()

    def switch(self, query: str, moves: Iterable[Move] = ()) -> None:
        """Goes to `#query` in the page that is already running."""
        self.page.evaluate(
            """hash => new Promise((done) => {
              addEventListener("hashchange", done, {once: true});
              location.hash = hash;
            }).then(() => null)""",
            _with_moves(query, moves),
        )

    def reload(self) -> Table:
        self.page.reload()
        return self.wait_until_loaded()

    def wait_until_loaded(self) -> Table:
        """Also for what the page loads once play has begun."""
        self.page.wait_for_selector("html[data-later]", state="attached")
        return self

    def wait_until_still(self) -> None:
        """A fan glides two frames after its move, which may be after the move's own slide ends."""
        self.page.wait_for_function(
            "!document.querySelector('#table[data-settling]') && !document.getAnimations().length"
        )

    def wait_for_a_frame(self) -> None:
        self.page.evaluate(
            "new Promise((r) => requestAnimationFrame(() => requestAnimationFrame(r)))"
        )

    def wait_until_settled(self) -> None:
        """With motion, a tap or a drop is saved and shown in the hooks after its first frame."""
        self.page.wait_for_selector("#table:not([data-settling])", state="attached")

    def hook(self, name: str) -> str | None:
        return self.page.get_attribute("#table:not([data-settling])", f"data-{name}")

    @property
    def moves(self) -> int:
        return int(self.hook("moves") or -1)

    def face_up_cards(self) -> dict[str, list[str]]:
        self.wait_until_settled()
        cards: dict[str, list[str]] = {}
        script = "cards => cards.map((card) => [card.dataset.at, card.dataset.card])"
        for pile, card in self.page.eval_on_selector_all("#table [data-card]", script):
            cards.setdefault(pile, []).append(card)
        return cards

    def point(self, pile: str, size: int = 1) -> Point:
        x, y = self.page.evaluate(_POINT, [pile, size])
        return x, y

    def tap(self, pile: str, size: int = 1) -> None:
        self.page.mouse.click(*self.point(pile, size))

    def draw(self, hold_ms: float = 0) -> None:
        """A stock whose top card plays has a button for this."""
        x, y = self.page.evaluate(_DRAW_BUTTON) or self.point("stock")
        self.page.mouse.click(x, y, delay=hold_ms)

    def lift(self, source: str, size: int, to: Point) -> None:
        """Drags cards to a point, and keeps hold of them."""
        mouse = self.page.mouse
        mouse.move(*self.point(source, size))
        mouse.down()
        mouse.move(*to)

    def play(self, *moves: Move, hold_ms: float = 0) -> None:
        """By dragging, and holding the cards over their target for a while if asked."""
        for move in moves:
            if move in (DRAW, RECYCLE):
                self.draw(hold_ms)
            else:
                size = 1 if move.source in (STOCK, WASTE) else move.size
                self.lift(move.source, size, self._target(move))
                if hold_ms:
                    self.page.wait_for_timeout(hold_ms)
                self.page.mouse.up()

    def _target(self, move: Move) -> Point:
        """A card that leaves a game with no foundations may be let go anywhere."""
        if move.target != HOME:
            return self.point(move.target)
        return self.point("fC") if self.page.locator("[data-pile=fC]").count() else (1, 1)

    def tool(self, name: str) -> Locator:
        return self.page.locator("#controls").get_by_role("button", name=name, exact=True)

    def chip(self, name: str) -> Locator:
        return self.page.locator("#notice").get_by_role("button", name=name, exact=True)

    def choose(self, name: str) -> None:
        """Presses a button of the open dialog."""
        self.dialog.get_by_role("button", name=name, exact=True).click()

    def from_menu(self, name: str) -> None:
        self.tool("Menu").click()
        self.choose(name)

    def turn_on(self, *settings: str) -> None:
        self.from_menu("Settings")
        for label in settings:
            self.dialog.get_by_label(label).check()
        self.choose("Close")


def _with_moves(query: str, moves: Iterable[Move]) -> str:
    text = format_moves(moves)
    return f"{query}&moves={text}" if text else query
