"""The same code gives the same answers on CPython and in the browser's 32-bit Python."""

from visiting import expect_table

from patience import GAMES
from tools.python_worker import python_worker

SOURCE = """
from patience import GAMES, solve

def outcome(game_id, deal, limit):
    game = GAMES[game_id]
    verdict, positions, moves, guess = solve(game, game.deal(deal), limit)
    return [verdict.value, positions, " ".join(map(str, moves)), str(guess)]

def short_line(game_id):
    game = GAMES[game_id]
    return " ".join(map(str, solve(game, game.deal(2), 4000, short=True).moves))

def uses_this_engines_trampoline():
    import pyodide_js
    module = pyodide_js._module
    offset = module.HEAPU32[getattr(module, "__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET") // 4]
    return module.HEAPU32[(getattr(module, "__PyRuntime") + offset) // 4] != 0
"""


def test_solutions_are_identical(page):
    here = {}
    exec(SOURCE, here)
    cases = [(game_id, deal, 4000) for game_id in GAMES for deal in (1, 2, 40_000)]
    expected = [here["outcome"](*case) for case in cases]
    assert {verdict for verdict, *_ in expected} == {"winnable", "unwinnable", "unknown"}

    page.goto("?game=klondike-hard")
    expect_table(page, state="playing")
    with python_worker(page, SOURCE) as worker:
        assert [worker.call("outcome", *case) for case in cases] == expected
        for game_id in ("pyramid", "freecell"):
            assert worker.call("short_line", game_id) == here["short_line"](game_id) != ""
        # With none, as in the snapshot, every call to C would go through JavaScript.
        assert worker.call("uses_this_engines_trampoline")
