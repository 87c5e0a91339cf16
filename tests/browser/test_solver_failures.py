"""Hint when the worker cannot start, or dies."""

from playing import short_win
from playwright.sync_api import expect

# `failing` names the ways in which the runtime fails just now.
FAULTY_RUNTIME = """window.failing = {};
Object.defineProperty(window, "patienceRuntime", {set(runtime) {
  const {startWorker, loadSolver} = runtime;
  const unless = (fault, go) => (...values) =>
    failing[fault] ? Promise.reject(new Error(fault)) : go(...values);
  runtime.startWorker = unless("start", async () => unless("send", await startWorker()));
  runtime.loadSolver = unless("load", loadSolver);
  Object.defineProperty(window, "patienceRuntime", {value: runtime});
}, configurable: true});"""


def test_with_no_solver_the_player_is_told_and_the_page_searches_on_retry(table):
    page = table.page
    page.add_init_script(FAULTY_RUNTIME + "failing.start = failing.load = true;")
    table.open(short_win("castle")[0]).tool("Hint").click()
    expect(table.notice).to_contain_text("The solver is not working")
    page.evaluate("failing.load = false")
    table.chip("Retry").click()
    page.wait_for_selector("[data-hint]")


def test_a_worker_that_dies_is_started_again(table):
    page = table.page
    page.add_init_script(FAULTY_RUNTIME + "failing.send = failing.load = true;")
    table.open(short_win("castle")[0]).tool("Hint").click()
    expect(table.notice).to_contain_text("The solver is not working")
    page.evaluate("failing.send = false")
    table.chip("Retry").click()
    page.wait_for_selector("[data-hint]")
