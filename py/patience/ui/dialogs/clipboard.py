"""Copying text, with the text shown for copying by hand where the browser refuses."""

from __future__ import annotations

import asyncio

import js
from pyodide.ffi import JsException

from patience.ui.dialogs.sheet import Sheet
from patience.ui.platform.dom import by_id, h

_copying: set[asyncio.Future[None]] = set()


def copy(sheet: Sheet, text: str, name: str) -> None:
    try:
        # Asked for at once: Safari allows it only during the click itself.
        promise = js.navigator.clipboard.writeText(text)
    except (AttributeError, JsException):
        _show_for_copying(sheet, text, name)
        return
    task = asyncio.ensure_future(_confirm(sheet, promise, text, name))
    _copying.add(task)
    task.add_done_callback(_copying.discard)


async def _confirm(sheet: Sheet, promise: asyncio.Future[None], text: str, name: str) -> None:
    try:
        await promise
    except JsException:
        _show_for_copying(sheet, text, name)
    else:
        sheet.tell(f"{name} is on the clipboard.")


def _show_for_copying(sheet: Sheet, text: str, name: str) -> None:
    area = h("textarea", text, id="copy-by-hand", readonly=True, rows=6)
    label = h(
        "label.field", h("span", "The browser would not copy it, so please copy it here"), area
    )
    sheet.show("copy", name, label, focus="copy-by-hand")
    by_id("copy-by-hand").select()
