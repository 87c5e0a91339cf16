"""Hint when the worker cannot start, or dies."""

from playing import short_win
from playwright.sync_api import expect

# `failing` names the ways in which the runtime fails just now.
FAULTY_RUNTIME = """window.failing = {};
Object.defineProperty(window, "patienceRuntime", {set(runtime) {
  const {startWorker} = runtime;
  const unless = (fault, go) => (...values) =>
    failing[fault] ? Promise.reject(new Error(fault)) : go(...values);
  runtime.startWorker = unless("start", async () => unless("send", await startWorker()));
  Object.defineProperty(window, "patienceRuntime", {value: runtime});
}, configurable: true});"""


def test_with_no_worker_the_page_searches(table):
    table.page.add_init_script(FAULTY_RUNTIME + "failing.start = true;")
    table.open(short_win("castle")[0]).tool("Hint").click()
    table.page.wait_for_selector("[data-hint]")
    assert table.page.workers == []


def test_a_worker_that_dies_is_started_again(table):
    page = table.page
    page.add_init_script(FAULTY_RUNTIME + "failing.send = true;")
    table.open(short_win("castle")[0]).tool("Hint").click()
    expect(table.notice).to_contain_text("Hints and solutions are not working")
    page.evaluate("failing.send = false")
    table.chip("Retry").click()
    page.wait_for_selector("[data-hint]")
