"""The trainers in C and the advisers in Python must see a position alike."""

import shutil
import subprocess
from pathlib import Path

import pytest

from patience import GAMES, solve
from patience.engines.advice import SURE
from patience.engines.klondike.adviser import start_of
from patience.engines.klondike.bits import ALL
from patience.engines.klondike.board import PASS_BITS, Board
from patience.engines.klondike.exits import find_exits
from patience.engines.klondike.outlook import chance_at
from patience.engines.spider.adviser import columns_of
from patience.engines.spider.columns import EMPTY, ColumnTable
from patience.engines.spider.outlook import Outlook
from patience.engines.work import run_to_end
from tools.adviser.__main__ import RECIPES, unship

pytestmark = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


@pytest.fixture(scope="module")
def trainer(tmp_path_factory):
    """Gives a network's chances for some rows of numbers, as its trainer works them out."""
    folder = tmp_path_factory.mktemp("trainers")

    def chances(network, rows):
        model, _, positions, _, rules = RECIPES[network]
        if not (folder / model).exists():
            source = Path(__file__).with_name(f"{model}_probe.c")
            subprocess.run(["cc", "-w", source, "-o", folder / model, "-lm"], check=True)
        unship(network, folder / network, model)
        command = [folder / model, folder / network, *map(str, (0, 0, 1, positions, *rules))]
        text = "\n".join(" ".join(map(str, row)) for row in rows)
        output = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
        return [float(line[7:]) for line in output.stdout.splitlines() if line[:7] == "chance "]

    return chances


def on_the_way(game):
    for deal in (1, 2, 3):
        yield from game.replay(game.deal(deal), solve(game, game.deal(deal), 30_000).moves)[::6]


@pytest.mark.parametrize(
    ("level", "network"), [("easy", "OPEN"), ("medium", "ENDLESS"), ("hard", "LIMITED")]
)
def test_klondike(trainer, level, network):
    game, rows, ours = GAMES[f"klondike-{level}"], [], []
    for position in on_the_way(game):
        ground, start = start_of(Board(game, position))
        for view in run_to_end(find_exits(ground, start, 10))[:5] if any(position.hidden) else ():
            recycles = max(0, view.offer.bit_length() - 1) // PASS_BITS
            offers = [view.offer >> PASS_BITS * left & ALL for left in range(3)]
            row = [*ground.stock.row, *[0] * 24][:24]
            depths = [ground.depths.get(1 << card, 0) for card in range(52)]
            rows.append([view.fixed, view.heads, view.turning, recycles, *offers, *row, *depths])
            ours.append(chance_at(ground, view) / SURE)
    assert len(set(ours)) > 30
    assert trainer(network, rows) == pytest.approx(ours, abs=1e-4)


@pytest.mark.parametrize(
    ("suits", "network"), [(1, "ONE_SUIT"), (2, "TWO_SUITS"), (4, "FOUR_SUITS")]
)
def test_spider(trainer, suits, network):
    table, outlook, rows, ours = ColumnTable(), Outlook(suits), [], []
    for index, position in enumerate(on_the_way(GAMES[f"spider-{suits}"])):
        columns, draws_left = columns_of(table, position), len(position.stock) // 10
        is_draw = bool(draws_left and index % 2)
        rows.append([draws_left, int(is_draw)])
        for column in columns:
            runs = []
            while column is not EMPTY:
                runs[:0], column = (column.suit, column.high, column.low), column.below
            rows.append([len(runs) // 3, *runs])
        ours.append(outlook.chance(columns, draws_left, is_draw) / SURE)
    assert len(set(ours)) > 15
    assert trainer(network, rows) == pytest.approx(ours, abs=1e-4)
