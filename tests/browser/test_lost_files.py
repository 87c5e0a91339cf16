"""Each file of the site refused, cut short and stalled: the game starts, or says why not."""

import json
import os
import re
import threading
from itertools import cycle, product
from zipfile import ZipFile

import pytest
from playwright.sync_api import Error, expect
from visiting import KLONDIKE, POLICY, draw, expect_failure, expect_table

from patience.site.imports import module_name

FAULTS = ("refuses", "cuts_short", "delays")  # as the host names them
NEEDED_TO_START = re.compile(
    r"static/(?!qr-).*(\.js|\.wasm|index\.css|deals(-klondike-easy)?\.json|\.bin)$"
)

EVICT = """async (address) => {
  for (const name of await caches.keys()) await (await caches.open(name)).delete(address);
}"""
# What the player is left with, or null while it is still loading.
OUTCOME = """() => {
  if (window.isLeaving) return null;
  if (document.querySelector("#table[data-state=playing]")) return "play";
  const shown = document.querySelector("#retry")?.checkVisibility({ visibilityProperty: true });
  return shown ? document.querySelector("#loading-text").textContent : null;
}"""
PYTHON = """async (code) => {
  const address = document.querySelector("link[href$='/interpreter.js']").href;
  return (await (await import(address)).interpreter).runPython(code);
}"""


@pytest.fixture
def problems():
    """Lost files are logged, and a script that is cut short throws."""
    found = []
    yield found
    assert not [problem for problem in found if problem.startswith("asked for")]


@pytest.fixture
def host(new_host, site_dir):
    started = new_host(site_dir)
    started.headers |= {"Content-Security-Policy": POLICY, "Cache-Control": "no-store"}
    return started


def files_of(site_dir):
    return json.loads((site_dir / "patience-files.json").read_bytes())["files"]


def spoil(host, fault=None, *names):
    """Mends the host, and then gives it one fault for the files that end in those names."""
    with host.lock:
        for each in FAULTS:
            setattr(host, each, lambda path, each=each: each == fault and path.endswith(names))
        held, host.resume, host.delayed = host.resume, threading.Event(), []
    held.set()


def outcome(page, host, look=OUTCOME):
    """Time is hurried on once a request is being held."""
    for _ in range(1500):
        try:
            if host.delayed:
                page.clock.fast_forward(31_000)
                if host.delayed[0].endswith("loader.js"):  # then only the style sheet keeps time
                    page.evaluate("document.getAnimations().forEach((each) => each.finish())")
            if found := page.evaluate(look):
                return found
        except Error as error:
            assert "context was destroyed" in error.message
        page.wait_for_timeout(20)
    pytest.fail("It is still loading.")


def go_again(page, host, last):
    """By Retry, if the last visit ended with that."""
    page.evaluate("window.isLeaving = true")
    if last == "play":
        page.goto(host.url + KLONDIKE, wait_until="commit")
    else:
        page.evaluate("document.querySelector('#retry').click()")
    return outcome(page, host)


def cases(names, step):
    """Each file takes the next fault in turn, as trying them all takes three times as long."""
    if os.environ.get("PATIENCE_EVERY_FAULT"):
        return product(names, FAULTS)
    return zip(names[::step], cycle(FAULTS), strict=False)


@pytest.mark.parametrize("service_workers", ["block", "allow"])
def test_each_lost_file_ends_in_play_or_a_reason(new_page, host, site_dir, service_workers):
    """Each Retry runs into the next fault, and the last one into none."""
    names = [name for name in files_of(site_dir) if NEEDED_TO_START.match(name)]
    names = [name for name in names if not name.endswith(("guide.js", "klondike-easy.json"))]
    assert len(names) > 20
    page = new_page(service_workers=service_workers)
    page.clock.install()
    if service_workers == "allow":
        page.goto(host.url + KLONDIKE)
        expect_table(page, state="playing")
        page.evaluate("patienceRuntime.offlineReady")
        devtools = page.context.new_cdp_session(page)
        devtools.send("ServiceWorker.enable")

    last = "play"
    page.add_init_script("localStorage['patience:/:any'] = 1")  # so deals.json comes before play
    for name, fault in cases(names, step=3 if service_workers == "allow" else 1):
        spoil(host, fault, name)
        if service_workers == "allow":
            # It may still be fetching this file for the last Retry, and would store it again.
            devtools.send("ServiceWorker.stopAllWorkers")
            page.evaluate(EVICT, host.url + name)

        last = go_again(page, host, last)
        if name.endswith("/early.js") and fault != "delays":
            assert last == "play"
        elif last == "play":
            assert name.endswith(".bin"), (name, fault)
        else:
            assert re.match(r"The game could not start\. \w", last), (name, fault)
            assert "this error" not in last, (name, fault)
    spoil(host)
    assert go_again(page, host, last) == "play"
    draw(page)


@pytest.mark.parametrize("fault", FAULTS)
def test_the_game_does_without_every_other_file(page, host, site_dir, fault):
    others = [name for name in files_of(site_dir) if not NEEDED_TO_START.match(name)]
    if fault == "delays":  # this host's six connections would all be taken
        others = [name for name in others if name.endswith((".woff2", ".webmanifest"))]
    spoil(host, fault, *others)
    page.goto(host.url + KLONDIKE, wait_until="commit")
    draw(page)


def test_with_nothing_but_the_page_there_is_still_a_reason_and_retry(page, host):
    host.refuses = lambda path: "/static/" in path
    page.goto(host.url + KLONDIKE)
    expect(page.locator("#loading-text")).to_contain_text("Its files could not be downloaded")
    spoil(host)
    page.get_by_role("button", name="Retry").click()
    draw(page)


@pytest.mark.parametrize(
    ("names", "reason"),
    [
        (("-easy.json",), "deals-klondike-easy.json could not be downloaded (it arrived damaged)"),
        (("index.css", "page.js", "pyodide.asm.js"), "Its style sheet could not be downloaded"),
        (("loader.js",), "Its files could not be downloaded"),
    ],
)
def test_a_damaged_file_in_the_cache_is_fetched_afresh(page, host, names, reason):
    host.headers["Cache-Control"] = "max-age=31536000, immutable"
    host.tells_length = False
    spoil(host, "cuts_short", *names)
    page.goto(host.url + KLONDIKE)
    expect_failure(page, reason)
    spoil(host)
    page.get_by_role("button", name="Retry").click()
    draw(page)


@pytest.fixture
def idle(page, host):
    """A page that has started, and has no worker of its own."""
    page.clock.install()
    page.goto(host.url + "?game=none")
    expect(page.locator("html")).to_have_attribute("data-later", "here")
    return page


def settled(page, host, promise):
    page.evaluate(
        f"window.result = null, void {promise}"
        ".then(() => 'resolved', (error) => `rejected: ${error.message}`)"
        ".then((result) => (window.result = result))"
    )
    return outcome(page, host, "result")


def test_a_worker_that_cannot_start_says_so_and_can_be_tried_again(idle, host, problems):
    names = ("worker.py", "interpreter.js", "pyodide.asm.js", ".wasm", ".zip")
    for name, fault in [*zip(names, cycle(FAULTS)), *zip(names, cycle(FAULTS[::-1][:2]))]:
        spoil(host, fault, name)
        assert settled(idle, host, "patienceRuntime.startWorker()").startswith("rejected")
    spoil(host)
    assert settled(idle, host, "patienceRuntime.startWorker()") == "resolved"
    while len(idle.workers) > 1:
        idle.workers[0].wait_for_event("close")
    assert not [problem for problem in problems if "Failed to load" not in problem]


def test_a_request_to_a_worker_that_has_failed_or_died_is_rejected(idle, host):
    start = "patienceRuntime.startWorker().then((send) => (window.send = send))"
    assert settled(idle, host, start) == "resolved"
    assert settled(idle, host, "send('not a request')").startswith("rejected")

    with idle.expect_worker() as started:
        assert settled(idle, host, start) == "resolved"
    with started.value.expect_event("close"):
        started.value.evaluate("void setTimeout(close)")
    host.delayed.append("nothing, but time is to be hurried")
    assert "silent" in settled(idle, host, "send('{}')")


def test_every_module_can_be_imported_once_the_rest_has_come(idle, site_dir):
    [archive] = site_dir.glob("static/*/patience.zip")
    names = [module_name(path) for path in ZipFile(archive).namelist()]
    count = f"len([__import__(name) for name in {names}])"
    assert idle.evaluate(PYTHON, count) == len(names)


@pytest.mark.parametrize(("fault", "name"), [*zip(FAULTS, cycle(("later.zip", "deals.json")))])
def test_without_the_rest_the_table_plays_and_a_dialog_says_why_not(page, host, fault, name):
    page.clock.install()
    spoil(host, fault, name)
    page.goto(host.url + KLONDIKE)
    draw(page)
    page.locator("#undo").click()
    expect_table(page, moves=0)
    page.locator("#menu").click()
    outcome(page, host, "document.querySelector('#notice-text').textContent.includes('could not')")
    spoil(host)
    page.get_by_role("button", name="Retry").click()
    expect(page.get_by_role("button", name="Statistics")).to_be_visible()
    expect(page.locator("#notice-text")).not_to_contain_text("could not")
