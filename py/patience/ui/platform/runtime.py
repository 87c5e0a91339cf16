"""What the page needs from outside Python: the deals, the worker and the host. See js/page.js."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable

import js


def tell_loader(failure: str | None) -> None:
    if failure is None:
        js.patienceRuntime.started()
    else:
        js.patienceRuntime.failed(failure)


async def start_worker() -> Callable[[str], Awaitable[str]]:
    """Starts a worker, and returns a way to call `patience.coach.worker.handle` in it."""
    send = await js.patienceRuntime.startWorker()

    async def ask(request: str) -> str:
        return str(await send(request))

    return ask


async def winnable_text() -> str:
    """data/winnable.json, from the release that this page belongs to."""
    return str(await js.patienceRuntime.winnable)


def site_url() -> str:
    """The absolute address of the site's folder, ending in a slash."""
    return str(js.patienceRuntime.siteUrl)


def on_offline_ready(callback: Callable[[], None]) -> None:
    """Calls back once the whole site is stored in this browser, also if it already is."""
    ready = asyncio.ensure_future(js.patienceRuntime.offlineReady)
    ready.add_done_callback(lambda _: callback())


def tell_host(kind: str, game: str, deal: int | str | None, moves: int) -> None:
    """Has `<patience-game>` dispatch patience-ready, patience-move or patience-win."""
    js.patienceRuntime.tellHost(kind, json.dumps({"game": game, "deal": deal, "moves": moves}))


def is_embedded() -> bool:
    """Whether the page is in a frame."""
    return bool(js.patienceRuntime.embedded)
