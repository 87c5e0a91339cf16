"""From the release of a card to the next frame, beside a press that changes nothing."""

from __future__ import annotations

from statistics import median, quantiles

from playwright.sync_api import Browser, CDPSession

from bench.markdown import print_table
from patience.games import GAMES, SiteGame
from patience.rules.notation import Move
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.site.sources import source_root
from tools.table import Table

THROTTLE = 4
SCREENS = {"phone": (390, 844), "desktop": (1366, 768)}
_FIRST_GAMES = ("klondike-easy", "castle", "spider-4")
_HOLD_MS, _PAUSE_MS = 50, 200  # a quick player: four taps a second
_SETTLING_MS = 1500  # a new deal's tidying up would slow the idle presses, and flatter the ratio
_LONG_STRETCH, _STRETCH, _IDLE_PRESSES = 20, 12, 8

# From the event's own time stamp to the first task after the frame that follows it.
_TIME_INPUT = """() => {
  window.delays = [];
  addEventListener("pointerup", (event) => requestAnimationFrame(() => {
    const channel = new MessageChannel();
    channel.port1.onmessage = () => delays.push(performance.now() - event.timeStamp);
    channel.port2.postMessage(0);
  }), true);
}"""


def open_table(browser: Browser, url: str, query: str, screen: str) -> tuple[Table, CDPSession]:
    width, height = SCREENS[screen]
    page = browser.new_page(
        base_url=url, viewport={"width": width, "height": height}, service_workers="block"
    )
    return Table(page).open(query), page.context.new_cdp_session(page)


def stretches(game: SiteGame) -> list[tuple[int, list[Move], list[Move]]]:
    """A deal, the moves that lead up and the moves to time: its opening, and its longest column."""
    proof = read_proofs(source_root() / "data", game.id).proofs[0]
    line = decode_line(proof.line)[:-1]
    positions = game.replay(game.deal(proof.deal), line)
    length = _LONG_STRETCH if game.id in _FIRST_GAMES else _STRETCH
    peak = max(range(length, len(line)), key=lambda at: max(map(len, positions[at].columns)))
    start = max(length, min(peak - length // 2, len(line) - length))
    return [(proof.deal, line[:at], line[at : at + length]) for at in (0, start)]


def input_to_frame(browser: Browser, url: str, quick: bool) -> None:
    """Each family is timed at its last level on a phone, and three games on a desktop too."""
    last_levels = {game.family: game.id for game in GAMES.values()}.values()
    on_a_phone = _FIRST_GAMES if quick else tuple(dict.fromkeys([*_FIRST_GAMES, *last_levels]))
    rows = []
    for screen, game_ids in [("phone", on_a_phone), ("desktop", _FIRST_GAMES)][: 1 if quick else 2]:
        table, devtools = open_table(browser, url, "game=castle&deal=1", screen)
        table.page.evaluate(_TIME_INPUT)
        timed = {name: _time_a_game(table, devtools, GAMES[name]) for name in game_ids}
        table.page.close()
        idle = [delay for presses, _ in timed.values() for delay in presses]
        for name, (_, moves) in timed.items():
            times = [f"{time:.0f} ms" for time in (median(moves), _slow(moves), _slow(idle))]
            rows.append([name, screen, len(moves), *times, f"{_slow(moves) / _slow(idle):.1f}x"])
    heads = ["game", "screen", "moves", "median", "95th percentile", "idle press", "ratio"]
    print_table(f"Release to next frame, CPU throttled {THROTTLE}x", heads, rows)


def _slow(delays: list[float]) -> float:
    return quantiles(delays, n=20, method="inclusive")[-1]


def _time_a_game(
    table: Table, devtools: CDPSession, game: SiteGame
) -> tuple[list[float], list[float]]:
    page = table.page
    idle: list[float] = []
    moves: list[float] = []
    for deal, before, timed in stretches(game):
        table.switch(f"game={game.id}&deal={deal}", before)
        table.wait_until_still()
        page.wait_for_timeout(_SETTLING_MS)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": THROTTLE})
        if not idle:
            corner = table.element.bounding_box()
            assert corner
            for _ in range(_IDLE_PRESSES):
                page.mouse.click(corner["x"] + 1, corner["y"] + 1, delay=_HOLD_MS)
                page.wait_for_timeout(_PAUSE_MS)
            idle = _collect(table, _IDLE_PRESSES)
        for move in timed:
            table.play(move, hold_ms=_HOLD_MS)
            page.wait_for_timeout(_PAUSE_MS)
        moves += _collect(table, len(timed))
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
        assert table.moves == len(before) + len(timed)
    return idle, moves


def _collect(table: Table, count: int) -> list[float]:
    table.page.wait_for_function("count => delays.length >= count", arg=count)
    delays: list[float] = table.page.evaluate("delays.splice(0)")
    return delays
