"""The built site in Chromium.

A test fails if any of its pages logs an error, throws one, or asks another origin for anything.
"""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tools import chromium
from tools.host import Host
from tools.npm import development_modules
from tools.table import Table

TIMEOUT_MS = 60_000  # a limit for a hang, on a machine that may be busy
expect.set_options(timeout=TIMEOUT_MS)


@pytest.fixture(scope="session")
def site_url(site_dir):
    """The site's address, under a sub-path of a plain file host. It ends in a slash."""
    with Host(site_dir.parents[1]) as host:
        yield f"{host.url}games/patience/"


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        launched = chromium.launch(playwright)
        yield launched
        launched.close()


@pytest.fixture
def problems():
    """What has gone wrong in this test's pages. A test that expects some checks and clears it."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def origins(site_url):
    """The starts of the addresses that pages may ask for. A test with a host adds its own."""
    return ["blob:", "data:", site_url]


@pytest.fixture
def new_page(browser, site_url, problems, origins, new_host):
    """Opens a page in a fresh profile, given Playwright's context options.

    `page.goto("?game=castle")` is relative to the site, and `page.context.new_page()` is a second
    tab. Service workers are blocked unless `service_workers="allow"`.

    It asks for `new_host` so that hosts outlive pages, whose workers may still be downloading.
    """
    contexts = []

    def note_message(message):
        if message.type == "error":
            problems.append(f"logged: {message.text} ({message.location['url']})")

    def note_request(request):
        if not request.url.startswith(tuple(origins)):
            problems.append(f"asked for: {request.url}")

    def open_page(**options):
        defaults = {
            "base_url": site_url,
            "service_workers": "block",
            "viewport": {"width": 1280, "height": 800},
        }
        context = browser.new_context(**defaults | options)
        contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", note_message)
        context.on("weberror", lambda thrown: problems.append(f"uncaught: {thrown.error}"))
        context.on("request", note_request)
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` lists what axe-core finds wrong with the page as it stands, one line a node."""
    source = (development_modules() / "axe-core" / "axe.min.js").read_text(encoding="utf-8")

    def violations(page):
        page.evaluate(f"window.axe || (() => {{ {source}\n}})(), null")
        options = {"rules": {"target-size": {"enabled": True}}, "resultTypes": ["violations"]}
        found = page.evaluate("async options => (await axe.run(options)).violations", options)
        return [
            f"{rule['id']} at {node['target']}: {node.get('failureSummary')}"
            for rule in found
            for node in rule["nodes"]
        ]

    return violations


@pytest.fixture
def new_host(origins):
    """Serves a folder from another origin, which the test's pages may use. See tools/host.py."""
    with ExitStack() as stack:

        def start(folder):
            host = stack.enter_context(Host(folder))
            origins.append(host.url)
            return host

        yield start


@pytest.fixture
def warnings(page):
    """What `page` has warned of. It warns if it has to do without its snapshot or its worker."""
    found = []

    def note(message):
        if message.type == "warning" and "blocked by Playwright" not in message.text:
            found.append(message.text)

    page.on("console", note)
    return found


@pytest.fixture
def table(new_page):
    """A table without motion, not yet opened."""
    return Table(new_page(reduced_motion="reduce"))
