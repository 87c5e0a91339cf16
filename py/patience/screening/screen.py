"""Extends a game's winnable list, deal by deal."""

from __future__ import annotations

import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from patience.engines.advice import Aim
from patience.engines.solver import DEFAULT_LIMIT, solve
from patience.engines.work import Verdict
from patience.games import GAMES, SiteGame, game_in
from patience.rules.shuffle import LAST_DEAL
from patience.screening.fair_play import play_fairly
from patience.screening.line_code import encode_line
from patience.screening.parallel import in_order
from patience.screening.proofs import Proof, Proofs, claim_for_rules, read_proofs, write_proofs
from patience.screening.rating import rate
from patience.screening.winnable import update_winnable

_SECONDS_BETWEEN_SAVES = 2.0
_WORK_PER_SAVE = 30  # long lists are saved less often, so that saving stays cheap


def prove(game_text: str, deal: int) -> Proof | None:
    """A deal's replayed line and rating, or None if the solver does not win it."""
    game = game_in(game_text)
    position = game.deal(deal)
    solution = solve(game, position, game.screen_limit)
    if solution.verdict is not Verdict.WINNABLE:
        return None
    rating = rate(game, position)
    return Proof(deal, rating, encode_line(solution.moves))


def prove_fairly(game_text: str, deal: int) -> Proof | None:
    """The line with which the adviser wins a deal without peeking, or None if it loses."""
    game = game_in(game_text)
    position = game.deal(deal)
    given = list(play_fairly(game, position))
    if given[-1].aim is not Aim.WIN:
        return None
    line = encode_line(move for advice in given for move in advice.moves)
    return Proof(deal, rate(game, position), line)


def screen(
    data_dir: Path,
    game: SiteGame,
    count: int,
    jobs: int = 1,
    on_deal: Callable[[Proofs], None] = lambda record: None,
    *,
    fair: bool = False,
) -> Proofs:
    """Screens on from the last deal recorded until the list holds `count` deals.

    The `fair` list is the adviser's, and the other the solver's.

    Results are taken in deal order and saved as they come, so the files depend neither on `jobs`
    nor on interruptions.
    """
    if game.id not in GAMES:
        claim_for_rules(data_dir, game.id, game.rules_json)
    record = read_proofs(data_dir, game.id, fair=fair)
    update_winnable(data_dir)
    if len(record.proofs) >= count:
        return record
    limit = max(record.limit, DEFAULT_LIMIT if fair else game.screen_limit)
    work = partial(prove_fairly if fair else prove, game.text)
    deals = range(record.screened + 1, LAST_DEAL + 1)
    next_save = time.monotonic() + _SECONDS_BETWEEN_SAVES
    try:
        with closing(in_order(work, deals, jobs)) as results:
            for proof in results:
                proofs = (*record.proofs, proof) if proof else record.proofs
                record = Proofs(record.screened + 1, limit, proofs)
                on_deal(record)
                if len(proofs) == count:
                    break
                if (started := time.monotonic()) >= next_save:
                    save(data_dir, game, record, fair=fair)
                    spent = time.monotonic() - started
                    next_save = started + max(_SECONDS_BETWEEN_SAVES, spent * _WORK_PER_SAVE)
    finally:
        save(data_dir, game, record, fair=fair)
    return record


def save(data_dir: Path, game: SiteGame, record: Proofs, *, fair: bool) -> None:
    # Lists only grow, even if a second screen of the same game has got further.
    if record.screened > read_proofs(data_dir, game.id, fair=fair).screened:
        write_proofs(data_dir, game.id, record, fair=fair)
    update_winnable(data_dir)
