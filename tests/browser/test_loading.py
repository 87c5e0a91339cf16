"""Starting Python: on good hosts and bad ones, and what the player is told when it fails."""

import gzip
import shutil

import pytest
from playwright.sync_api import expect
from visiting import KLONDIKE, POLICY, draw, expect_failure, expect_table, get_hint

from tools.python_worker import python_worker

WATCH = """
window.shifts = [];
new PerformanceObserver((list) => shifts.push(...list.getEntries().map((entry) => entry.value)))
  .observe({ type: "layout-shift", buffered: true });
window.progress = [];
new MutationObserver(([{ target }]) => target.id == "loading-bar" && progress.push(target.value))
  .observe(document, { subtree: true, attributeFilter: ["value"] });
"""

SPY = """
Object.assign(globalThis, { modulesWithCode: 0, stackSwitchers: 0 });
const watch = (name, note) => WebAssembly[name] = new Proxy(WebAssembly[name], {
  apply: (real, self, given) => (note(...given), Reflect.apply(real, self, given)),
  construct: (real, given) => (note(...given), new real(...given)),
});
const noteModule = (bytes) => (modulesWithCode += bytes.byteLength > 64);
for (const name of ["Module", "compile", "instantiate", "validate"]) watch(name, noteModule);
for (const name of ["Suspending", "promising"]) watch(name, () => stackSwitchers++);
"""
_SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/605.1.15"
DEVICES = {
    "iPhone": (f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {_SAFARI}", True, True),
    "iPad": (f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {_SAFARI}", True, True),
    "desktop": (None, False, False),
}


@pytest.fixture
def host(new_host, site_dir):
    return new_host(site_dir)


def test_the_table_is_painted_before_python_and_then_stays_put(page, host, warnings):
    page.add_init_script(WATCH)
    host.delays = lambda path: path.endswith(".wasm")
    page.goto(host.url + KLONDIKE)
    page.wait_for_function("progress.at(-1) > 0.2")
    expect_table(page, state="loading")
    expect(page.get_by_role("button", name="New deal")).to_be_visible()
    assert page.evaluate("progress.at(-1)") < 0.6
    host.resume.set()
    page.wait_for_function("progress.at(-1) == 1")
    progress = page.evaluate("progress")
    assert progress == sorted(progress)
    expect_table(page, state="playing")
    get_hint(page)
    assert page.evaluate("shifts.reduce((a, b) => a + b, 0)") < 0.01
    assert len(page.workers) == 1
    assert warnings == []
    assert not [path for path, _ in host.sent if path.endswith("patience.zip")]


def test_pyscript_is_imported_from_the_snapshot_without_being_compiled(page, host):
    page.goto(host.url + KLONDIKE)
    expect_table(page, state="playing")
    source = (
        "import os, pyscript\n"
        "def loader(): return type(pyscript.__loader__).__name__, os.path.exists('pyscript')"
    )
    with python_worker(page, source) as worker:
        assert worker.call("loader") == ["Precompiled", False]


def test_fresh_visitors_get_different_deals(new_page):
    """Three deals each, so that they never agree by chance."""
    deals = set()
    for _ in range(2):
        page = new_page(reduced_motion="reduce")
        page.add_init_script("Date.now = () => 1.8e12")
        page.goto("?game=klondike-hard")
        expect_table(page, state="playing")
        seen = [page.locator("#table").get_attribute("data-deal")]
        for _ in range(2):
            page.get_by_role("button", name="New deal").first.click()
            expect(page.locator("#table")).not_to_have_attribute("data-deal", seen[-1])
            seen.append(page.locator("#table").get_attribute("data-deal"))
        deals.add(tuple(seen))
        page.close()
    assert len(deals) == 2


def test_a_broken_download_is_reported(page, host, problems):
    host.cuts_short = lambda path: path.endswith(".wasm")
    page.goto(host.url)
    expect_failure(page, "pyodide.asm.wasm could not be downloaded (the connection was lost)")
    assert not any(problem.startswith("uncaught") for problem in problems)
    problems.clear()


def test_a_browser_without_webassembly_is_told_so(page):
    page.add_init_script("delete globalThis.WebAssembly")
    page.goto("")
    expect_failure(page, "no WebAssembly")


def test_an_old_browser_is_told_what_is_needed(page):
    page.add_init_script("delete String.prototype.isWellFormed")
    page.goto("")
    expect_failure(page, "Safari 16.4, Chrome 112, Firefox 121")


@pytest.mark.parametrize(("agent", "touch", "avoided"), DEVICES.values(), ids=DEVICES)
def test_no_wasm_gc_on_ios_and_no_stack_switching_anywhere(
    new_page, new_host, site_dir, tmp_path, agent, touch, avoided
):
    """Pyodide's other small modules only wrap a function, and have no code of their own."""
    site = shutil.copytree(site_dir, tmp_path / "site")
    [first_script] = site.glob("static/*/release.js")
    first_script.write_text(SPY + first_script.read_text())
    page = new_page(user_agent=agent, has_touch=touch)
    page.goto(new_host(site).url + KLONDIKE)
    draw(page)
    with page.expect_worker() as started:
        page.evaluate("patienceRuntime.startWorker()")
    for place in (page, started.value):
        assert place.evaluate("modulesWithCode") == (0 if avoided else 2)
        assert place.evaluate("stackSwitchers") == 0


def test_the_snapshot_is_small_on_a_host_that_compresses_nothing(site_dir):
    [snapshot] = site_dir.glob("static/*/*.bin")
    assert snapshot.stat().st_size < 0.45 * len(gzip.decompress(snapshot.read_bytes()))


def test_a_page_opened_from_a_file_is_told_to_use_a_server(page, site_dir, origins, problems):
    origins.append(site_dir.as_uri())
    page.goto((site_dir / "index.html").as_uri())
    expect_failure(page, "must come from a web server")
    problems.clear()


def test_an_exception_in_python_is_shown(page, problems):
    page.add_init_script("delete globalThis.ResizeObserver")
    page.goto("")
    expect_failure(page, "AttributeError: ResizeObserver")
    assert any("Traceback" in problem for problem in problems)
    problems.clear()


def test_a_stall_is_reported_and_loading_still_goes_on(page, host):
    page.clock.install()
    host.delays = lambda path: path.endswith((".wasm", ".bin", ".json"))
    with page.expect_request("**/deals-*.json"):  # the last to be asked for
        page.goto(host.url + KLONDIKE)
    page.clock.fast_forward(31_000)
    expect_failure(page, "Nothing has happened for 30 seconds")
    host.resume.set()
    draw(page)
    expect(page.locator("#retry")).to_be_hidden()


def test_it_starts_without_a_usable_snapshot(page, new_host, site_dir, tmp_path, warnings):
    site = shutil.copytree(site_dir, tmp_path / "site")
    [snapshot] = site.glob("static/*/snapshot.bin")
    snapshot.write_bytes(bytes(snapshot.stat().st_size))
    page.goto(new_host(site).url + KLONDIKE)
    draw(page)
    get_hint(page)
    assert len(warnings) == 2  # from the page and from the worker
    assert all("without its snapshot" in warning for warning in warnings)


def test_it_starts_when_wasm_has_the_wrong_type(page, host, warnings):
    host.types[".wasm"] = "text/plain"
    page.goto(host.url + "index.html" + KLONDIKE)
    draw(page)
    get_hint(page)
    assert warnings == []


def test_it_runs_under_the_documented_security_policy(new_page, host):
    host.headers["Content-Security-Policy"] = POLICY
    page = new_page(service_workers="allow")
    page.goto(host.url + KLONDIKE)
    expect(page.get_by_text("Ready to play offline")).to_be_visible()
    draw(page)
    get_hint(page)
    assert len(page.workers) == 1
    page.goto(host.url + "guides/klondike.html")
    page.goto(host.url + "embed.html")
    page.locator("patience-game").first.scroll_into_view_if_needed()
    expect_table(page.frame_locator("iframe").first, state="playing", game="castle")
