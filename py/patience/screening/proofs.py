"""The proof files, proofs/GAME.txt.gz: the record of what screening found.

Those under proofs/fair/ hold the deals that the adviser won without peeking.
"""

from __future__ import annotations

import gzip
import io
import zlib
from pathlib import Path
from typing import NamedTuple

from patience.errors import PatienceError
from patience.screening.files import write_atomically

_FORMAT = "patience-proofs 1"


class Proof(NamedTuple):
    deal: int
    rating: int  # 1 easy to 3 hard, or 4 for a game with no thresholds
    line: str  # as written by `patience.screening.line_code.encode_line`


class Proofs(NamedTuple):
    """Deals 1 to `screened` were searched to `limit` positions, and `proofs` are those won."""

    screened: int = 0
    limit: int = 0
    proofs: tuple[Proof, ...] = ()


def proofs_path(data_dir: Path, game_id: str, *, fair: bool = False) -> Path:
    return data_dir / ("proofs/fair" if fair else "proofs") / f"{game_id}.txt.gz"


def own_rules_in(data_dir: Path) -> dict[str, str]:
    """For each game file that was screened there, by id, the rules that it had."""
    paths = sorted((data_dir / "proofs").glob("*.rules"))
    return {path.stem: path.read_text("ascii", "replace").strip() for path in paths}


def claim_for_rules(data_dir: Path, game_id: str, rules: str) -> None:
    """Deals that were proved under other rules prove nothing of these."""
    if own_rules_in(data_dir).get(game_id, rules) != rules:
        raise PatienceError(
            f"The rules of {game_id} have changed since it was screened: "
            f"delete {data_dir / 'proofs' / game_id}.* to start again."
        )
    write_atomically(data_dir / "proofs" / f"{game_id}.rules", f"{rules}\n".encode())


def read_proofs(data_dir: Path, game_id: str, *, fair: bool = False) -> Proofs:
    """A game's record, which is empty if it has never been screened."""
    path = proofs_path(data_dir, game_id, fair=fair)
    try:
        return _parse(gzip.decompress(path.read_bytes()).decode("ascii"), game_id)
    except FileNotFoundError:
        return Proofs()
    except (ValueError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise PatienceError(
            f"{path} is damaged or from a newer version: restore it, or delete it to start again."
        ) from error


def write_proofs(data_dir: Path, game_id: str, record: Proofs, *, fair: bool = False) -> None:
    lines = [_FORMAT, f"game {game_id}", f"screened {record.screened}", f"limit {record.limit}"]
    lines += [f"{deal} {rating} {line}" for deal, rating, line in record.proofs]
    packed = io.BytesIO()
    # Unlike gzip.compress, this writes the same header on every system.
    with gzip.GzipFile(fileobj=packed, mode="wb", mtime=0) as file:
        file.write("".join(line + "\n" for line in lines).encode("ascii"))
    write_atomically(proofs_path(data_dir, game_id, fair=fair), packed.getvalue())


def _parse(text: str, game_id: str) -> Proofs:
    version, game, screened, limit, *rows = text.splitlines()
    if (version, game) != (_FORMAT, f"game {game_id}"):
        raise ValueError("unknown header")
    return Proofs(
        int(screened.removeprefix("screened ")),
        int(limit.removeprefix("limit ")),
        tuple(Proof(int(deal), int(rating), line) for deal, rating, line in map(str.split, rows)),
    )
