"""Sharing and copying text, which is shown for copying by hand where the browser refuses."""

from __future__ import annotations

from collections.abc import Awaitable

import js
from pyodide.ffi import JsException

from patience.ui.dialogs.controls import field
from patience.ui.dialogs.sheet import Sheet
from patience.ui.platform.dom import by_id, h, in_background, js_value
from patience.words import Words, say, say_as


def can_share() -> bool:
    return hasattr(js.navigator, "share")


def share(sheet: Sheet, text: Words, link: str) -> None:
    """Through the device's share sheet, or else the clipboard."""

    async def finish(promise: Awaitable[None]) -> None:
        try:
            await promise
        except JsException as error:
            if "AbortError" not in str(error):  # which is the player's own Cancel
                copy(sheet, f"{text}\n{link}")

    if can_share():
        in_background(finish(js.navigator.share(js_value({"text": str(text), "url": link}))))
    else:
        copy(sheet, f"{text}\n{link}")


def copy(sheet: Sheet, text: str) -> None:
    try:
        # Asked for at once: Safari allows it only during the click itself.
        promise = js.navigator.clipboard.writeText(text)
    except (AttributeError, JsException):
        _show_for_copying(sheet, text)
    else:
        in_background(_confirm(sheet, promise, text))


async def _confirm(sheet: Sheet, promise: Awaitable[None], text: str) -> None:
    try:
        await promise
    except JsException:
        _show_for_copying(sheet, text)
    else:
        sheet.tell(say("Copied: it is on the clipboard."))


def _show_for_copying(sheet: Sheet, text: str) -> None:
    area = h("textarea", text, id="copy-by-hand", readonly=True, rows=6)
    label = say("The browser would not copy it, so please copy it here")
    sheet.show("copy", say_as("title", "Copy"), field(label, area), focus="copy-by-hand")
    by_id("copy-by-hand").select()
