"""Send to another device, and the question that the other device asks."""

from __future__ import annotations

from collections.abc import Iterator

import js
from pyodide.ffi import JsException

from patience.dealer import Dealer
from patience.errors import PatienceError
from patience.record.export import import_, preview
from patience.record.history import fetch
from patience.record.link import PARAMETER, Link, Received, make_link, name_unknown_games, read_link
from patience.ui.dialogs.clipboard import can_share, copy
from patience.ui.dialogs.controls import button, field
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, by_id, h
from patience.ui.platform.runtime import site_url
from patience.words import Words, joined, say, say_as, say_counted

_MOST_IN_A_CODE = 2953  # bytes, in the largest QR code
_UNCHANGED = say("Nothing was changed.")


class SendDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._player = dealer.player
        self._sheet = sheet
        self._link = ""
        self._received: Received | None = None
        actions.add("send", lambda: sheet.work(self._open()))
        actions.add("copy-send-link", lambda: copy(sheet, self._link))
        actions.add("receive-pasted", self._receive_pasted)
        actions.add_with_value("receive", lambda text: sheet.work(self._ask(text)))
        actions.add("accept-received", lambda: sheet.work(self._accept()))

    async def _open(self) -> None:
        kind = self._sheet.kind
        self._dealer.save()
        link = await make_link(self._player, self._dealer.attempt)
        if kind == self._sheet.kind:
            self._show(link)

    def _show(self, link: Link) -> None:
        self._link = f"{site_url()}#{PARAMETER}={link.text}"
        pasted = h(
            "input",
            id="received-link",
            type="text",
            autocomplete="off",
            data_enter="receive-pasted",
        )
        self._sheet.show(
            "send",
            say("Send to another device"),
            h("h3", say("By code or link")),
            h("p", say("Scan the code with the other device, or open the link there. It carries:")),
            h("ul.carried", *(h("li", words) for words in _carried(link))),
            h("div", id="send-code", data_link=self._link),
            h("div.buttons", button(say("Copy link"), "copy-send-link", picture="link")),
            h("h3", say("By file")),
            h(
                "p",
                say(
                    "A file carries every game with its moves, and your settings. Import it there."
                ),
            ),
            h(
                "div.buttons",
                button(say("Share the file"), "share-export", picture="share")
                if can_share()
                else None,
                button(say("Save the file"), "export", picture="download"),
            ),
            h("h3", say("Receive here")),
            h(
                "div.inline",
                field(say("A link from your other device"), pasted),
                button(say_as("button", "Open"), "receive-pasted"),
            ),
            h("p.note", say("Nothing passes through a server of ours.")),
            again=lambda: self._show(link),
        )
        self._sheet.work(self._draw_code())

    async def _draw_code(self) -> None:
        link = self._link
        code = await _code(link)
        if (place := by_id("send-code")) and place.dataset.link == link:
            place.replaceChildren(code)

    def _receive_pasted(self) -> None:
        _, found, text = str(by_id("received-link").value).strip().partition(f"{PARAMETER}=")
        if not found:
            raise PatienceError(say("Paste the whole link that Send to another device gave you."))
        self._sheet.work(self._ask(text))

    async def _ask(self, text: str) -> None:
        try:
            received = read_link(text)
            news = await preview(self._player, received.contents)
        except PatienceError as error:
            raise PatienceError(joined(error.words, _UNCHANGED)) from None
        name_unknown_games(self._player, received)
        origin = None if self._dealer.permissions.is_locked else received.origin
        self._received = received._replace(origin=origin)
        items = [
            news.results and say_counted("{count} new result", "{count} new results", news.results),
            news.days
            and say_counted(
                "{count} daily challenge won", "{count} daily challenges won", news.days
            ),
            origin
            and say("The game on its table: {game}, {deal}", game=origin.game, deal=origin.label),
        ]
        if not any(items):
            self._sheet.tell(say("This device already has all that the link carries."))
            return
        self._offer([words for words in items if words])

    def _offer(self, items: list[Words]) -> None:
        self._sheet.show(
            "receive",
            say("Add from another device?"),
            h("ul.carried", *(h("li", words) for words in items)),
            h("p.note", say("Your own games and results here are kept.")),
            h(
                "div.buttons",
                button(say_as("button", "Add"), "accept-received", kind="button.primary"),
                button(say_as("button", "Cancel"), "close"),
            ),
            again=lambda: self._offer(items),
        )

    async def _accept(self) -> None:
        received, self._received = self._received, None
        if not received:
            return
        dealer = self._dealer
        dealer.save()
        await import_(self._player, received.contents)
        self._sheet.close()
        dealer.follow_record()
        if received.origin and received.line:
            await fetch(self._player, received.line)
            dealer.open_save(received.line)
        elif received.origin:
            dealer.open_origin(received.origin)
        self._sheet.tell(say("Added from your other device."))


def _carried(link: Link) -> Iterator[Words]:
    if link.has_game:
        yield say("the game on the table")
    if link.has_days:
        yield say("your daily streak")
    if link.results:
        yield say_counted(
            "your last result, without its moves",
            "your last {count} results, without their moves",
            link.results,
        )


async def _code(link: str) -> Element:
    if len(link) > _MOST_IN_A_CODE:
        return h("p.note", say("This is too much for a code. Use the link or the file."))
    try:
        svg = await js.patienceRuntime.qrCode(link)
    except JsException:
        return h("p.note", say("The code could not be downloaded. Use the link or the file."))
    address = "data:image/svg+xml," + str(js.encodeURIComponent(svg))
    return h("img.code", src=address, alt=say("QR code of the link"))
