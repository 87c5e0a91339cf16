"""The `screen` command."""

from __future__ import annotations

import sys
from argparse import Namespace
from contextlib import closing
from itertools import product
from pathlib import Path

from patience.cli.progress import Progress
from patience.cli.terminal import printable
from patience.cli.wording import counted
from patience.engines.seen import as_seen, has_unknown
from patience.errors import PatienceError
from patience.games import GAMES
from patience.screening.files import write_atomically
from patience.screening.parallel import core_count
from patience.screening.proofs import Proofs, proofs_path, read_proofs
from patience.screening.screen import screen


def run_screen(options: Namespace) -> None:
    game = options.game
    fair = options.fair
    if fair and not has_unknown(as_seen(game, [game.deal(1)])):
        raise PatienceError(f"{game.name} hides no card, so all its deals are fair: drop --fair.")
    beside_file = Path(options.game_name).parent / "data"
    data_dir = options.data or (_default_data_dir() if game.id in GAMES else beside_file)
    held = len(read_proofs(data_dir, game.id, fair=fair).proofs)
    count = options.count or held + options.add
    progress = Progress()

    def show(record: Proofs) -> None:
        progress.show(f"{game.id}: {len(record.proofs):,} of {count:,} deals, {_share(record)}")

    try:
        with closing(progress):
            record = screen(data_dir, game, count, options.jobs or core_count(), show, fair=fair)
    except KeyboardInterrupt:
        print(f"Stopped. To go on, run screen again with --count {count}.", file=sys.stderr)
        raise
    path = printable(str(data_dir / "winnable.json"))
    kind = f"fair {game.id} deal" if fair else f"{game.id} deal"
    listed = f"{path} lists {counted(len(record.proofs), kind)}"
    if held >= count:
        print(f"Nothing to do: {listed} already. For more, give a higher --count, or --add N.")
    else:
        print(f"{listed}, {_share(record)}.")


def _share(record: Proofs) -> str:
    return f"{len(record.proofs) / record.screened:.1%} of the {record.screened:,} screened"


def _default_data_dir() -> Path:
    from patience.site.sources import PACKAGE, source_root

    shipped = source_root() / "data"
    if not shipped.is_relative_to(PACKAGE):
        return shipped
    # An installed package is never written to, so its lists are carried on in a copy.
    data_dir = Path("data")
    for game_id, fair in product(GAMES, (False, True)):
        original, copy = (proofs_path(data, game_id, fair=fair) for data in (shipped, data_dir))
        if original.exists() and not copy.exists():
            write_atomically(copy, original.read_bytes())
    return data_dir
