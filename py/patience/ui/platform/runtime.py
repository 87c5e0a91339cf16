"""What the page needs from outside Python: the deals, the worker and the host. See js/page.js."""

from __future__ import annotations

import asyncio
import json
from collections.abc import Awaitable, Callable
from typing import Literal

import js

from patience.play.attempt import Attempt


def tell_loader(failure: str | None) -> None:
    if failure is None:
        js.patienceRuntime.started()
    else:
        js.patienceRuntime.failed(failure)


async def start_worker() -> Callable[[str], Awaitable[str]]:
    """Starts a worker, and returns a way to call `patience.help.worker.handle` in it."""
    send = await js.patienceRuntime.startWorker()

    async def ask(request: str) -> str:
        return str(await send(request))

    return ask


async def winnable_text() -> str:
    """The deals of the game that the page will open, or of every game if that is not known."""
    return str(await js.patienceRuntime.winnable)


async def exercises_text() -> str:
    """data/exercises.json, fetched now. Raises JsException if it does not come."""
    return str(await js.patienceRuntime.exercises())


def take_early_presses() -> list[
    tuple[str, str, str, tuple[float, float], tuple[float, float], float]
]:
    """What js/early.js has noted, once: each press's pile, card, target, start, end and time."""
    presses = getattr(js, "patienceEarlyPresses", js.Array.new())  # play goes on without that file
    return list(map(tuple, json.loads(js.JSON.stringify(presses.splice(0)))))


def site_name() -> str:
    return str(js.patienceRuntime.site.name)


def site_games() -> list[str]:
    return list(js.patienceRuntime.site.games.to_py())


def own_games() -> dict[str, str]:
    """Those of the site's own game files."""
    return dict(js.patienceRuntime.site.ownGames.to_py())


def site_table() -> str:
    return str(js.patienceRuntime.site.table)


def site_has(feature: Literal["hasOwnFelt", "addsNothing"]) -> bool:
    return bool(getattr(js.patienceRuntime.site, feature))


def site_pages() -> dict[str, str]:
    """The titles of the owner's own pages, by their addresses."""
    return {site_url() + name: it for name, it in js.patienceRuntime.site.pages.to_py().items()}


def site_url() -> str:
    """The absolute address of the site's folder, ending in a slash."""
    return str(js.patienceRuntime.siteUrl)


def on_offline_ready(callback: Callable[[], None]) -> None:
    """Calls back once the whole site is stored in this browser, also if it already is."""
    ready = asyncio.ensure_future(js.patienceRuntime.offlineReady)
    ready.add_done_callback(lambda _: callback())


def tell_host(kind: str, attempt: Attempt) -> None:
    """Has `<patience-game>` dispatch patience-ready, patience-move or patience-win."""
    if is_embedded():
        detail = {
            "game": attempt.game.id,
            "deal": attempt.origin.deal,
            "moves": attempt.cursor,
            "ms": round(attempt.clock.seconds * 1000),
            "hints": attempt.hints,
            "undos": attempt.undos,
            "aided": attempt.is_aided,
        }
        js.patienceRuntime.tellHost(kind, json.dumps(detail))


def is_embedded() -> bool:
    """Whether the page is in a frame."""
    return bool(js.patienceRuntime.embedded)
