"""Playing with the server gone, and moving from one release to the next."""

import json
import shutil

import pytest
from playwright.sync_api import expect
from visiting import KLONDIKE, LISTED, draw, expect_table, get_hint

from checkouts import append, build_from, copy_checkout
from patience import GAMES
from patience.site import build_site
from patience.site.files import read_folder
from patience.site.publish import publish

# Resolves to how the next release's download ended.
UPDATE = """async () => {
  const registration = await navigator.serviceWorker.getRegistration();
  await registration.update();
  const worker = registration.installing ?? registration.waiting ?? registration.active;
  while (!["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve));
  }
  return worker.state;
}"""
ARRIVED = """(names) => new Promise((resolve) => new PerformanceObserver(() => {
  const arrived = performance.getEntriesByType("resource");
  if (names.every((name) => arrived.some((entry) => entry.name.endsWith(name)))) resolve();
}).observe({ type: "resource", buffered: true }))"""
DAMAGE = """async (name) => {
  const cache = await caches.open((await caches.keys())[0]);
  const { url } = (await cache.keys()).find((request) => request.url.endsWith(name));
  await cache.put(url, new Response("damaged"));
  return url;
}"""
RELEASE = "document.querySelector('meta[name=patience-release]').content"
MARK = "getComputedStyle(document.body).getPropertyValue('--release')"


@pytest.fixture(scope="module")
def next_site(tmp_path_factory):
    """A release with other Python, another style sheet and other data."""
    folder = tmp_path_factory.mktemp("next")
    checkout = copy_checkout(folder / "checkout")
    append(checkout / "py/patience/rules/cards.py", "\nRELEASE = 2\n")
    append(checkout / "css/page.css", "\nbody { --release: next; }\n")
    games = LISTED | {"spider-4": LISTED["spider-2"]}
    (checkout / "data/winnable.json").write_text(json.dumps({"version": 1, "games": games}))
    done = build_from(checkout, folder / "site")
    assert done.returncode == 0, done.stderr
    return folder / "site"


@pytest.fixture
def page(new_page):
    return new_page(service_workers="allow", reduced_motion="reduce")


@pytest.fixture
def host(new_host, site_dir, tmp_path):
    """Its answers may not be cached, so whatever works offline came from the service worker."""
    started = new_host(shutil.copytree(site_dir, tmp_path / "site"))
    started.headers["Cache-Control"] = "no-store"
    return started


def visit(page, address):
    """Returns once the site is stored."""
    page.goto(address)
    expect_table(page, state="playing")
    page.evaluate("patienceRuntime.offlineReady")


def deploy(host, site, stale=()):
    files = read_folder(site) | {name: (host.folder / name).read_bytes() for name in stale}
    del files["patience-files.json"]
    host.sent.clear()
    publish(host.folder, files)


def stored_releases(page):
    return [name.split()[-1] for name in page.evaluate("caches.keys()")]


def test_after_one_visit_everything_works_with_the_server_gone(page, host, warnings):
    visit(page, host.url + "?game=klondike-hard")
    expect(page.get_by_text("Ready to play offline")).to_be_visible()
    host.down = True

    page.goto(host.url + "index.html?game=castle&daily=today")
    expect_table(page, state="playing", game="castle")
    for game in GAMES.values():
        page.evaluate(f"location.hash = 'game={game.id}&deal={LISTED[game.id]['deals'][0]}'")
        expect_table(page, game=game.id, state="playing")
        if game.offers_hint:
            get_hint(page)
    assert len(page.workers) == 1
    assert warnings == []
    for path in ("castle", "spider-1/index.html?deal=3"):
        page.goto(host.url + path)
        expect_table(page, state="playing", game=path.partition("/")[0])
    for path in ("guides/index.html", "guides/spider.html", "guides/spider", "guides/", "guides"):
        page.goto(host.url + path)
        expect(page.get_by_role("heading", level=1)).to_be_visible()
    assert page.url == host.url + "guides/"


def test_it_can_be_installed(page, site_url):
    page.goto("")
    answer = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert answer["errors"] == []
    manifest = answer["manifest"]
    assert (manifest["startUrl"], manifest["scope"]) == (site_url, site_url)
    assert manifest["display"].lower().endswith("standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} >= {"192x192", "512x512"}
    assert all(page.request.get(icon["url"]).ok for icon in manifest["icons"])


def test_a_new_release_leaves_the_game_and_the_runtime_alone(page, host, next_site, warnings):
    visit(page, host.url + KLONDIKE)
    draw(page)
    old = page.evaluate(RELEASE)
    deploy(host, next_site)
    assert page.evaluate(UPDATE) == "activated"
    folders = {path.split("/")[2].split("-")[0] for path, _ in host.sent if "/static/" in path}
    assert folders == {"data", "game", "js", "style"}
    host.down = True

    newer = page.context.new_page()
    visit(newer, host.url + "?game=klondike-hard")
    new = newer.evaluate(RELEASE)
    assert newer.evaluate(MARK) == "next"
    newer.close()

    # The old page is undisturbed, and still gets files of its own that the host no longer has.
    assert (page.evaluate(RELEASE), page.evaluate(MARK)) == (old, "")
    page.evaluate("patienceRuntime.startWorker()")
    draw(page, moves=2)
    assert warnings == []

    visit(page, host.url + KLONDIKE)
    expect_table(page, moves=2)
    assert stored_releases(page) == [new] == [page.evaluate(RELEASE)]


@pytest.mark.parametrize("fault", ["download cut short", "page from another release"])
def test_a_release_that_does_not_arrive_whole_is_not_used(page, host, next_site, fault, problems):
    visit(page, host.url + "?game=klondike-hard")
    old = page.evaluate(RELEASE)
    if fault == "download cut short":
        host.cuts_short = lambda path: path.endswith("snapshot.bin")
        deploy(host, next_site)
    else:
        deploy(host, next_site, stale=["index.html"])
    assert page.evaluate(UPDATE) == "redundant"

    host.down = True
    visit(page, host.url)
    assert (page.evaluate(RELEASE), page.evaluate(MARK)) == (old, "")

    deploy(host, next_site)
    host.cuts_short, host.down = lambda path: False, False
    assert page.evaluate(UPDATE) == "activated"
    assert len({path for path, _ in host.sent} - {"/sw.js"}) == 1  # only what was missing
    page.reload()
    assert page.evaluate(MARK) == "next"
    assert not [problem for problem in problems if "snapshot.bin" not in problem]
    problems.clear()


def test_a_page_that_a_release_drops_leads_to_one_that_is_left(page, host, tmp_path, problems):
    visit(page, host.url + "golf/")
    (tmp_path / "site.toml").write_text('games = ["castle"]\nlanguages = ["en"]')
    build_site(host.folder, config=tmp_path / "site.toml")
    assert page.evaluate(UPDATE) == "activated"
    page.reload()
    expect(page.locator("#loading-text")).to_contain_text("There is no game 'golf'")
    page.get_by_role("button", name="Go to my game").click()
    expect_table(page, state="playing", game="castle")
    for dropped, left in [("de/castle/?deal=2", "castle/?deal=2"), ("guides/golf.html", "guides/")]:
        page.goto(host.url + dropped)
        assert page.url == host.url + left
    assert page.goto(host.url + "never/").status == 404
    problems.clear()


def test_an_embedded_game_outlives_its_release(page, host, next_site, problems):
    """It has no service worker, and the host no longer has its files."""
    (host.folder / "framed.html").write_text(f'<iframe src="./{KLONDIKE}" width=900 height=600>')
    (host.folder / "favicon.ico").touch()
    pictures = {f"/{path.relative_to(host.folder)}" for path in host.folder.glob("static/**/*.svg")}
    page.goto(host.url + "framed.html")
    inside = page.frames[1]
    expect_table(inside, state="playing")
    inside.evaluate(ARRIVED, [*pictures, "later.zip"])
    deploy(host, next_site)

    inside.evaluate("location.hash = 'game=castle&deal=2'")
    expect_table(inside, game="castle")
    get_hint(inside)
    inside.locator("#picker").click()
    inside.evaluate("Promise.all([...document.images].map((image) => image.decode()))")
    page.close()
    assert not [problem for problem in problems if ".svg" in problem or "uncaught" in problem]
    problems.clear()


def test_a_damaged_stored_file_is_fetched_afresh(page, host, warnings):
    visit(page, host.url + KLONDIKE)
    damaged = page.evaluate(DAMAGE, "snapshot.bin")
    host.sent.clear()
    for _ in range(2):
        visit(page, host.url + KLONDIKE)
        page.evaluate(ARRIVED, ["later.zip"])  # leaving would cut it off, and it would be asked for
    assert [host.url + path[1:] for path, _ in host.sent if "static" in path] == [damaged]
    assert warnings == []


def test_two_copies_on_one_origin_keep_apart(page, host, next_site):
    """One lies inside the other's folder, where its service worker would otherwise answer."""
    shutil.copytree(next_site, host.folder / "copy")
    visit(page, host.url + KLONDIKE)
    draw(page)
    visit(page, f"{host.url}copy/{KLONDIKE}")
    host.down = True
    for folder, mark, moves in (("", "", 1), ("copy/", "next", 0)):
        visit(page, host.url + folder + KLONDIKE)
        assert page.evaluate(MARK) == mark
        expect_table(page, moves=moves)
    assert len(stored_releases(page)) == 2
