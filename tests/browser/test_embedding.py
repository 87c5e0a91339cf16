"""<patience-game> and the bare frame, on a page of another site, with storage blocked."""

import re
from html import escape
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect
from visiting import KLONDIKE, KLONDIKE_DEAL, draw, expect_failure, expect_table, get_hint

from patience import GAMES, format_moves, solve
from patience.games import get_game
from patience.games.house import house_id
from patience.play.challenge import Challenge
from patience.rules.rule_table import keys_of
from patience.site.sources import source_root

LISTEN = """
window.heard = [];
for (const kind of ["ready", "move", "win"]) {
  addEventListener(`patience-${kind}`, ({ target, detail }) => {
    const { ms, hints, undos, aided, ...position } = (window.latest = detail);
    heard.push([target.id, kind, position]);
  });
}
"""
ACTIONS = """() => [...document.querySelectorAll("[data-action]:enabled, [data-change]:enabled")]
  .filter((control) => control.checkVisibility())
  .map(({ dataset: it }) => (it.action == "close-then" ? it.value : it.action ?? it.change))"""
WAYS_OUT = re.compile(
    r"new-deal|^games|open|daily|today|learn|solve|carry|hint|coach|review|watch|send"
)
EXPORT = source_root() / "tests" / "data" / "export-v1.json"
GAME = f'<patience-game id="a" game="klondike-easy" deal="{KLONDIKE_DEAL}"></patience-game>'


@pytest.fixture
def game_host(new_host, site_dir):
    host = new_host(site_dir)
    host.headers["Access-Control-Allow-Origin"] = "*"
    return host


@pytest.fixture
def show(page, new_host, game_host, origins, tmp_path):
    """Opens a page with the given body. It is on localhost, and the game is on 127.0.0.1."""
    host = new_host(tmp_path)
    address = host.url.replace("127.0.0.1", "localhost")
    origins.append(address)
    allowed = f"script-src {game_host.url}; frame-src {game_host.url}"
    host.headers["Content-Security-Policy"] = f"default-src 'self'; {allowed}"
    (tmp_path / "favicon.ico").touch()
    (tmp_path / "host.css").write_text(".gap { height: 3000px } .short { height: 400px }")
    page.add_init_script(LISTEN)

    def open_with(body):
        script = f'<script type="module" src="{game_host.url}embed.js"></script>'
        head = f'<!doctype html><title>Host</title><link rel="stylesheet" href="host.css">{script}'
        (tmp_path / "index.html").write_text(head + body)
        page.goto(address)

    return open_with


def heard(page, count):
    """The events so far, once there are that many."""
    script = """(count) => new Promise((resolve) => {
      const look = () => (heard.length >= count ? resolve(heard) : setTimeout(look, 20));
      look();
    })"""
    return page.evaluate(script, count)


def detail(game, deal, moves):
    return {"game": game, "deal": deal, "moves": moves}


def test_it_plays_and_hints_with_storage_blocked(page, show, warnings):
    show(GAME)
    frame = page.frame_locator("iframe")
    draw(frame)
    expect(frame.locator("#notice-text")).to_contain_text("not being saved")
    get_hint(frame)
    denied = "() => { try { localStorage } catch (error) { return error.name } }"
    assert page.frames[1].evaluate(denied) == "SecurityError"
    assert heard(page, 2) == [
        ["a", "ready", detail("klondike-easy", KLONDIKE_DEAL, 0)],
        ["a", "move", detail("klondike-easy", KLONDIKE_DEAL, 1)],
    ]
    assert len(page.workers) == 1
    assert warnings == []


def test_attributes_change_the_game_in_place_and_a_win_is_announced(page, show):
    show(GAME)
    heard(page, 1)
    inside = page.frames[1]
    inside.evaluate("window.sameDocument = true")
    entries = page.evaluate("history.length")
    changes = [["game", "castle"], ["deal", "2"], ["theme", "dark"]]
    page.evaluate("changes => changes.forEach((change) => a.setAttribute(...change))", changes)
    assert heard(page, 2)[1:] == [["a", "ready", detail("castle", 2, 0)]]
    expect(inside.locator("html")).to_have_attribute("data-scheme", "dark")
    page.evaluate("a.removeAttribute('theme')")
    expect(inside.locator("html")).to_have_attribute("data-scheme", "light")
    assert inside.evaluate("sameDocument")
    assert page.evaluate("history.length") == entries

    castle = GAMES["castle"]
    line = solve(castle, castle.deal(2)).moves
    inside.evaluate(f"location.hash = 'game=castle&deal=2&moves={','.join(map(str, line[:-1]))}'")
    inside.get_by_role("button", name="Finish").click()
    assert heard(page, 6)[-1] == ["a", "win", detail("castle", 2, len(line))]


def test_two_load_when_near_keep_apart_and_are_removed_cleanly(page, show, game_host):
    second = '<patience-game id="b" class="short" game="klondike-hard" deal="7"></patience-game>'
    show(f'<input id="field"><div class="gap"></div>{GAME}<div class="gap"></div>{second}')
    page.locator("#field").focus()
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert [path for path, _ in game_host.sent] == ["/embed.js"]
    box = page.locator("#a").bounding_box()
    assert box["width"] > 1200 and 500 < box["height"] <= 720

    page.evaluate("scrollTo(0, 2000)")  # near, but not in view
    heard(page, 1)
    assert len(page.frames) == 2
    page.keyboard.type("n d")
    assert page.evaluate("[scrollY < 2001, document.activeElement.id]") == [True, "field"]
    expect(page.locator("#field")).to_have_value("n d")

    page.locator("#b").scroll_into_view_if_needed()
    draw(page.frame_locator("#b iframe"))
    assert page.locator("#b iframe").bounding_box()["height"] == 400
    assert [event[:2] for event in heard(page, 3)] == [
        ["a", "ready"],
        ["b", "ready"],
        ["b", "move"],
    ]
    expect_table(page.frame_locator("#a iframe"), moves=0)

    with page.expect_event("framedetached", lambda _: len(page.frames) == 1):
        page.evaluate("window.removed = [a, b]; a.remove(); b.remove()")
    page.evaluate("document.body.prepend(removed[1]); scrollTo(0, 0)")
    assert heard(page, 4)[-1][:2] == ["b", "ready"]


def test_messages_count_only_from_the_right_window(page, show):
    show(GAME)
    heard(page, 1)
    inside = page.frames[1]
    page.evaluate("postMessage({ patience: 'win', game: 'castle', deal: 1, moves: 1 }, '*')")
    inside.evaluate("postMessage({ patience: 'open', address: 'game=castle' }, '*')")
    draw(inside)
    assert [kind for _, kind, _ in heard(page, 2)] == ["ready", "move"]
    expect_table(inside, game="klondike-easy")


def test_the_element_takes_a_challenge_in_named_house_rules(page, show):
    game = get_game(house_id(keys_of(GAMES["golf"].rules) | {"foundations.wraps": True}))
    line = solve(game, game.deal(2)).moves
    given = {"game": game.id, "name": "Club <Golf>", "deal": "2"}
    given |= Challenge(tuple(line), 65, had_help=True, name="Ana").parameters()
    attributes = " ".join(f'{name}="{escape(value)}"' for name, value in given.items())
    show(f"<patience-game {attributes}></patience-game>")
    frame = page.frame_locator("iframe")
    expect(frame.locator("#notice")).to_contain_text(f"To beat: {len(line)} moves in 1:05 (Ana).")
    expect(frame.locator("#game-name")).to_have_text("Club <Golf>")
    assert "helped=1" in page.frames[1].url


def test_a_bare_frame_works(page, show, game_host):
    show(f'<iframe src="{game_host.url}{KLONDIKE}" width="800" height="560"></iframe>')
    draw(page.frame_locator("iframe"))


def test_a_sandbox_that_is_too_strict_is_explained(page, show, game_host, problems):
    show(
        f'<iframe src="{game_host.url}" sandbox="allow-scripts" width="800" height="560"></iframe>'
    )
    expect_failure(page.frame_locator("iframe"), "allow-same-origin")
    problems.clear()


def test_a_host_that_forbids_framing_is_explained(page, show, game_host, problems):
    game_host.headers["X-Frame-Options"] = "DENY"
    show(GAME)
    expect(page.get_by_role("alert")).to_contain_text("may not be framed")
    link = page.get_by_role("link", name="Open it in a new tab")
    expect(link).to_have_attribute("href", game_host.url + KLONDIKE)
    problems.clear()


def test_the_documented_sandbox_is_enough(page, show, game_host):
    docs = (source_root() / "docs" / "embedding.md").read_text(encoding="utf-8")
    [flags] = re.findall(r'sandbox="([^"]+)"', docs)
    show(f'<iframe src="{game_host.url}{KLONDIKE}" sandbox="{flags}" width=800 height=560>')
    frame = page.frame_locator("iframe")
    draw(frame)
    frame.locator("#picker").click()
    frame.get_by_label("Deal number").fill("77")
    frame.get_by_label("Deal number").press("Enter")
    expect_table(frame, deal=77)


def test_the_snippets_link_shows_only_while_the_element_cannot(page, show, game_host, problems):
    snippet = GAME.replace("></", f'><a href="{game_host.url}">Play Patience</a></')
    game_host.down = True
    show(snippet)
    expect(page.get_by_role("link", name="Play Patience")).to_be_visible()
    game_host.down, game_host.delays = False, lambda path: path != "/embed.js"
    page.clock.install()
    with page.expect_request(lambda request: "deal=" in request.url):
        page.reload(wait_until="commit")
    expect(page.get_by_role("link", name="Play Patience")).to_be_hidden()
    page.clock.fast_forward(31_000)
    expect(page.get_by_role("alert")).to_contain_text("its site is unreachable")
    problems.clear()


def test_attributes_reach_the_frame_and_long_ones_go_after_the_hash(page, show, game_host):
    game_host.delays = lambda path: path != "/embed.js"
    show("")
    add = "html => document.body.insertAdjacentHTML('beforeend', html)"
    given = {"game": "castle", "moves": "t1-t2", "layout": "A&B", "lang": "de", "help": "off"}
    attributes = " ".join(f'{name}="{escape(value)}"' for name, value in given.items())
    page.evaluate(add, f"<patience-game id=a {attributes} locked></patience-game>")
    frame = page.locator("iframe")
    assert dict(parse_qsl(urlsplit(frame.get_attribute("src")).query)) == given | {"locked": "1"}
    page.evaluate("a.setAttribute('moves', 'draw,'.repeat(300))")
    expect(frame).to_have_attribute("src", re.compile(r"/#game=castle&moves=draw"))


def test_two_start_at_once_from_a_host_that_gives_no_lengths(page, show, game_host, problems):
    """A private window's cache fails as both write the interpreter into it."""
    game_host.tells_length = False
    game_host.headers["Cache-Control"] = "max-age=600"
    show(GAME.replace('id="a"', 'class="short"') * 2)
    assert [kind for _, kind, _ in heard(page, 2)] == ["ready", "ready"]
    assert not [problem for problem in problems if "ERR_CACHE" not in problem]
    problems.clear()


def test_the_example_has_two_positions_that_keep_apart_and_can_be_solved(new_page, axe):
    page = new_page(reduced_motion="reduce", viewport={"width": 1000, "height": 2400})
    page.add_init_script(LISTEN)
    page.goto("embed.html")
    heard(page, 2)
    first, second = (element.content_frame() for element in page.query_selector_all("iframe"))
    assert axe(page) == []

    get_hint(second)
    second.locator("[data-card=QS]").click()
    assert heard(page, 3)[-1][1:] == ["move", detail("castle", 89, 4)]
    assert page.evaluate("[latest.hints, latest.undos, latest.aided]") == [1, 0, True]
    expect_table(first, moves=0)

    first.locator("[data-card='8C']").click()
    first.get_by_role("button", name="Undo").first.click()
    first.locator("[data-card='8H']").click()
    assert heard(page, 5)[-1][1:] == ["move", detail("castle", None, 1)]
    assert page.evaluate("[latest.hints, latest.undos, latest.aided]") == [0, 1, False]
    assert page.evaluate("latest.ms") > 0
    second.goto(second.url)
    expect_table(second, deal=89, moves=4)


def actions_in(frame):
    """What every control that can be used does."""
    return set(frame.evaluate(ACTIONS))


def test_a_locked_game_without_help_offers_no_way_out(page):
    """On the site's own origin, where storage is allowed, and so an import."""
    castle = GAMES["castle"]
    moves = format_moves(solve(castle, castle.deal(2)).moves[:-1])
    page.emulate_media(reduced_motion="reduce")
    page.add_init_script(LISTEN)
    body = (
        '<link rel="icon" href="data:,"><script type="module" src="embed.js"></script>'
        f'<patience-game id="a" game="castle" deal="2" moves="{moves}" locked help="off">'
    )
    page.route("**/lesson.html", lambda route: route.fulfill(body=body, content_type="text/html"))
    page.goto("lesson.html")
    heard(page, 1)
    inside = page.frames[1]
    dialog, offered = inside.locator("#dialog"), actions_in(inside)

    inside.locator("#table").focus()
    for key in "nhgtl":
        page.keyboard.press(key)
    expect(dialog).to_be_hidden()
    assert inside.locator("#table").get_attribute("data-hint") is None

    inside.locator("#menu").click()
    offered |= actions_in(inside)
    for name in ("settings", "statistics"):
        dialog.locator(f"[data-action={name}]").click()
        offered |= actions_in(inside)
        if name == "statistics":
            dialog.locator("input[type=file]").set_input_files(EXPORT)
            expect(dialog.locator("#dialog-note")).to_contain_text("Imported")
            offered |= actions_in(inside)
        page.keyboard.press("Escape")
        inside.locator("#menu").click()
    page.keyboard.press("Escape")

    inside.get_by_role("button", name="Finish").click()
    expect(dialog).to_contain_text("You won!")
    offered |= actions_in(inside)
    page.keyboard.press("Escape")
    offered |= actions_in(inside)
    expect_table(inside, game="castle", deal=2, state="won")

    page.evaluate("a.setAttribute('moves', 'nonsense')")
    expect_table(inside, state="error")
    assert actions_in(inside) == set()
    assert {"undo", "settings"} < offered and "share" not in offered
    assert not [action for action in offered if WAYS_OUT.search(action)]

    page.evaluate("['moves', 'locked', 'help'].forEach((name) => a.removeAttribute(name))")
    expect_table(inside, state="playing", moves=0)
    assert {"new-deal", "games", "hint"} < actions_in(inside)


def test_the_dialog_previews_its_choices_and_writes_them_down(table):
    page = table.page
    table.open(KLONDIKE[1:])
    draw(page)
    table.tool("Menu").click()
    table.choose("Share")
    table.choose("Embed")
    preview = page.frame_locator("#embed-preview iframe")
    expect_table(preview, deal=KLONDIKE_DEAL, moves=0)  # as a reader would find it
    saves = page.evaluate("Object.keys(localStorage).sort()")

    for label in ("This position", "Locked", "Allow help", "Dark", "Wine"):
        table.dialog.get_by_label(re.compile(f"^{label}")).first.click()
    expect(preview.locator("html")).to_have_attribute("data-table", "wine")
    expect_table(preview, moves=1)
    for name in ("#hint", "#new-deal"):
        expect(preview.locator(name)).to_be_hidden()
    attributes = f'deal="{KLONDIKE_DEAL}" moves="draw" locked help="off" theme="dark wine">'
    assert attributes in page.locator("#copy-element").input_value()
    parameters = "moves=draw&amp;locked=1&amp;help=off&amp;theme=dark+wine"
    assert parameters in page.locator("#copy-plain-frame").input_value()
    assert page.evaluate("Object.keys(localStorage).sort()") == saves
