"""Copying text, with the text shown for copying by hand where the browser refuses."""

from __future__ import annotations

from collections.abc import Awaitable

import js
from pyodide.ffi import JsException

from patience.ui.dialogs.controls import field
from patience.ui.dialogs.sheet import Sheet
from patience.ui.platform.dom import by_id, h, in_background
from patience.words import say, say_as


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
