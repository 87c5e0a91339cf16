"""`python build.py smoke [firefox] [webkit]`: plays a little in the browsers that CI lacks."""

from __future__ import annotations

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from patience import GAMES, solve
from patience.site import build_site
from tools.drivers import Driver, DriverError, firefox, wait_for, webkit
from tools.host import Host

BROWSERS = {"firefox": firefox, "webkit": webkit}
DEAL = "game=castle&deal=2"

_CENTRE = """
const { x, y, width, height } = document.querySelector(arguments[0]).getBoundingClientRect();
return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
"""
_USED_ARCHIVES = "return performance.getEntries().some(({ name }) => /patience.zip$/.test(name))"
# Marks the page once a promise resolves, so that all waiting is done in one way.
_NOTE = """window.patienceRuntime.{}.then(
  () => document.body.setAttribute("data-{}", ""),
  (error) => document.body.setAttribute("data-rejected", error),
)"""


class Tab:
    def __init__(self, driver: Driver) -> None:
        self.send = driver.send

    def run(self, script: str, *arguments: object) -> Any:
        return self.send("ExecuteScript", {"script": script, "args": list(arguments)})

    def wait_for(self, selector: str) -> None:
        def look() -> bool:
            if self.has("#table[data-state=error]"):
                raise DriverError(self.run("return document.body.innerText"))
            if reason := self.run("return document.body.dataset.rejected"):
                raise DriverError(reason)
            return self.has(selector)

        wait_for(selector, look)

    def has(self, selector: str) -> bool:
        return bool(self.run("return !!document.querySelector(arguments[0])", selector))

    def drag(self, *selectors: str) -> None:
        """From one element to another with the mouse, once all is still. With one, a click."""
        wait_for("stillness", lambda: self.run("return !document.getAnimations().length"))
        first, *rest = (
            {"type": "pointerMove", "duration": 100, **self.run(_CENTRE, selector)}
            for selector in selectors
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        mouse = {"type": "pointer", "id": "mouse", "actions": [first, down, *rest, up]}
        self.send("PerformActions", {"actions": [mouse]})

    def hint(self) -> None:
        self.drag("#hint")
        self.wait_for("#table[data-hint]")


def checks(tab: Tab, host: Host, downloads: Path) -> Iterator[str]:
    """Yields the name of each check once it has passed."""
    host.cuts_short = lambda path: path.endswith(".wasm")
    tab.send("Navigate", {"url": f"{host.url}patience/?{DEAL}"})
    wait_for("the failure", lambda: tab.has("#table[data-state=error]"))
    if "could not be downloaded" not in (said := tab.run("return document.body.innerText")):
        raise DriverError(f"a failed download is not named: {said}")
    host.cuts_short = lambda path: False
    tab.drag("#retry")
    wait_for("Retry", lambda: tab.has("#table[data-state=playing]"))
    yield "a failed download is explained, and Retry works"

    if tab.run(_USED_ARCHIVES):
        raise DriverError("Python started, but not from its snapshot")
    yield "starts from the snapshot"

    castle = GAMES["castle"]
    position = castle.deal(2)
    source, target = solve(castle, position).moves[0][:2]
    card = position.cards_at(source)[-1]
    pile = f"f{str(card)[-1]}" if target == "f" else target
    tab.drag(f"[data-card='{card}']", f"[data-pile={pile}]")
    tab.wait_for(f"[data-card='{card}'][data-at={pile}]")
    yield "a card is dragged"

    tab.run(_NOTE.format("startWorker()", "worker"))
    tab.wait_for("[data-worker]")
    tab.hint()
    yield "the worker starts, and there is a hint"

    tab.send("Refresh", {})
    tab.wait_for("#table[data-state=playing][data-moves='1']")
    yield "a reload keeps the game"

    for button in ("#menu", "[data-action=statistics]", "[data-action=export]"):
        tab.wait_for(button)
        tab.run("document.querySelector(arguments[0]).scrollIntoView()", button)
        tab.drag(button)
    saved = wait_for("the export", lambda: _text_of(downloads.glob("patience-*.json")))
    if "castle" not in json.dumps(json.loads(saved)):
        raise DriverError("the export does not hold the game")
    yield "the export is downloaded"

    tab.run(_NOTE.format("offlineReady", "stored"))
    tab.wait_for("[data-stored]")
    host.down = True
    tab.send("Navigate", {"url": f"{host.url}patience/?game=freecell&deal=1"})
    tab.wait_for("#table[data-state=playing][data-game=freecell]")
    tab.run(_NOTE.format("startWorker()", "worker"))
    tab.wait_for("[data-worker]")
    host.down = False
    yield "another game and the worker start with the server gone"

    (host.folder / "index.html").write_text(
        f'<!doctype html><script type="module" src="{host.url}patience/embed.js"></script>'
        '<patience-game game="castle" deal="2"></patience-game>'
        "<script>addEventListener('patience-ready', () => document.body.id = 'ready')</script>"
    )
    tab.send("Navigate", {"url": host.url.replace("127.0.0.1", "localhost")})
    tab.wait_for("#ready")
    yield "it starts inside another site's page"


def _text_of(paths: Iterator[Path]) -> str:
    """Empty until a download has finished."""
    return "".join(path.read_text(encoding="utf-8") for path in paths)


def main(names: list[str]) -> int:
    if unknown := set(names) - BROWSERS.keys():
        sys.exit(f"There is no browser {unknown.pop()!r}: choose from {', '.join(BROWSERS)}.")
    status = 0
    with tempfile.TemporaryDirectory() as folder:
        build_site(Path(folder) / "patience")
        for name in names or BROWSERS:
            downloads = Path(folder, name)
            downloads.mkdir()
            try:
                with Host(Path(folder)) as host, BROWSERS[name](downloads) as driver:
                    host.headers = {"Access-Control-Allow-Origin": "*", "Cache-Control": "no-store"}
                    print(name, driver.version, flush=True)
                    for passed in checks(Tab(driver), host, downloads):
                        print(f"  ok: {passed}", flush=True)
            except (DriverError, OSError) as error:
                print(f"  FAILED in {name}: {error}", flush=True)
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
