"""winnable.json: the proof files without their lines, for the page to download."""

from __future__ import annotations

import json
from pathlib import Path

from patience.games import GAMES
from patience.screening.files import write_atomically
from patience.screening.proofs import own_rules_in, proofs_path, read_proofs


def winnable_json(data_dir: Path) -> bytes:
    """What winnable.json should hold, given the proof files."""
    own_rules = own_rules_in(data_dir)
    records = {game_id: read_proofs(data_dir, game_id) for game_id in (*GAMES, *own_rules)}
    games = {
        game_id: {
            "deals": [proof.deal for proof in record.proofs],
            "ratings": "".join(str(proof.rating) for proof in record.proofs),
            "screened": record.screened,
            "limit": record.limit,
        }
        for game_id, record in records.items()
        if record.proofs or proofs_path(data_dir, game_id, fair=True).exists()
    }
    for game_id, entry in games.items():
        if game_id in own_rules:
            entry["rules"] = own_rules[game_id]
        if fair := read_proofs(data_dir, game_id, fair=True).proofs:
            entry["fair"] = [proof.deal for proof in fair]
    return json.dumps({"version": 1, "games": games}, separators=(",", ":")).encode() + b"\n"


def update_winnable(data_dir: Path) -> None:
    """Brings winnable.json up to date, even while other games are being screened."""
    path = data_dir / "winnable.json"
    # Whoever writes last looks again afterwards, so a stale write is put right without a lock.
    while True:
        content = winnable_json(data_dir)
        if path.exists() and path.read_bytes() == content:
            return
        write_atomically(path, content)
