"""All that the table does not need: dialogs, help, the editor, the searches, other games' deals.

It is fetched once play has begun.
docs/contributing/start-up.md says what is in the snapshot instead.
"""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from importlib import import_module

import js
from pyodide.ffi import JsException

from patience.dealer import Dealer
from patience.table.messages import Choice, Message
from patience.ui.platform.dom import Timer, in_background, listen
from patience.words import say, say_as

_SLICE_MS = 8  # of importing, between which the table takes input
_NOTICED_MS = 400  # a shorter wait is not worth a message

_LOADING = Message(say("Loading…"))
_LOST = Message(
    say("That part of the game could not be downloaded. Check your connection."),
    (Choice(say_as("button", "Retry"), "retry-later"),),
    "bad",
)


class Later:
    """`on_arrival` is called once, when every module can be imported."""

    def __init__(self, dealer: Dealer, on_arrival: Callable[[], None]) -> None:
        self._dealer = dealer
        self._on_arrival = on_arrival
        self._fetching: asyncio.Future[None] | None = None
        self._wanted: Callable[[], object] | None = None
        self._notice_timer = Timer(lambda: dealer.tell(_LOADING))
        self.is_here = False
        listen(js.window, "online", lambda _: self.fetch_soon())

    def then(self, action: Callable[[], object]) -> None:
        """For what the player asks for too early. Only the last such wish is kept."""
        self._wanted = action
        self.retry()

    def retry(self) -> None:
        self._notice_timer.start(_NOTICED_MS)
        self.fetch_soon()

    def forget_wish(self) -> None:
        """The player has played on, and a dialog would now come as a surprise."""
        self._wanted = None
        self._notice_timer.cancel()

    def fetch_soon(self) -> None:
        in_background(self.fetch())

    async def fetch(self) -> None:
        """Returns once it is here, or has failed to come."""
        if not self.is_here and (self._fetching is None or self._fetching.done()):
            self._fetching = asyncio.ensure_future(self._fetch())
        if self._fetching:
            await self._fetching

    async def _fetch(self) -> None:
        try:
            self._dealer.player.deals.extend(str(await js.patienceRuntime.allDeals()))
            await self._import(await fetch_modules())
        except JsException as error:
            js.console.warn(f"The rest of the game did not arrive: {error}")
            self._notice_timer.cancel()
            if self._wanted:
                self._dealer.tell(_LOST)
            js.document.documentElement.dataset.later = "lost"
            return
        self.is_here, wanted = True, self._wanted
        self.forget_wish()
        if (scene := self._dealer.scene) and scene.message in (_LOADING, _LOST):
            self._dealer.tell(None)
        self._on_arrival()
        if wanted:
            wanted()
        js.document.documentElement.dataset.later = "here"

    async def _import(self, modules: list[str]) -> None:
        pause_at = 0.0
        for name in modules:
            if not self._wanted and self._dealer.scene and js.performance.now() > pause_at:
                await asyncio.sleep(0)
                pause_at = js.performance.now() + _SLICE_MS
            import_module(name)


async def fetch_modules() -> list[str]:
    """Makes every module importable, and names those that the dialogs and help import.

    Each comes after those that it imports. Raises JsException if they do not arrive.
    """
    return list((await js.patienceRuntime.laterModules()).to_py())
