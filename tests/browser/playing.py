"""Lines and positions for the tests of the table, all worked out by the engine."""

import json
from functools import cache
from random import Random
from urllib.parse import quote

from patience.engines.solver import solve
from patience.engines.work import Verdict, run_to_end
from patience.games import GAMES
from patience.help.prover import find_dead_end
from patience.play.finish import is_ready_to_finish
from patience.rules.layout.text import format_layout
from patience.screening.line_code import decode_line
from patience.screening.proofs import read_proofs
from patience.site.sources import source_root

DATA = source_root() / "data"


@cache
def listed(game_id):
    return json.loads((DATA / "winnable.json").read_text())["games"][game_id]


@cache
def short_win(game_id):
    """The query for a listed deal with a short line, and that line."""
    proof = min(read_proofs(DATA, game_id).proofs[:30], key=lambda proof: len(proof.line))
    return f"game={game_id}&deal={proof.deal}", decode_line(proof.line)


def position_after(query, moves):
    parameters = dict(pair.split("=") for pair in query.split("&"))
    game = GAMES[parameters["game"]]
    return game, game.replay(game.deal(int(parameters["deal"])), moves)[-1]


def face_up_cards(query, moves):
    game, position = position_after(query, moves)
    shown = {pile: position.cards_at(pile)[position.hidden_at(pile) :] for pile in game.piles}
    return {pile: [str(card) for card in cards] for pile, cards in shown.items() if cards}


def until_finish(query, line):
    """The moves up to the first position that offers Finish."""
    game, start = position_after(query, [])
    positions = game.replay(start, line)
    return line[: next(n for n, at in enumerate(positions) if is_ready_to_finish(game, at))]


def is_dead_end(game, position):
    return run_to_end(find_dead_end(game, position, 3000))


@cache
def castle_blunder(to_dead_end=False):
    """A listed deal, and random moves of which the last is the first to lose it or to end it."""
    game, random = GAMES["castle"], Random(1)
    for deal in listed("castle")["deals"]:
        position, moves = game.deal(deal), []
        while len(moves) < 12 and (legal := game.legal_moves(position)):
            moves.append(random.choice(legal))
            position = game.apply(position, moves[-1])
            is_dead = is_dead_end(game, position)
            if to_dead_end:
                if is_dead:
                    return f"game=castle&deal={deal}", moves
                continue
            verdict = solve(game, position, 3000).verdict
            if verdict is Verdict.UNWINNABLE and len(moves) > 2 and not is_dead:
                return f"game=castle&deal={deal}", moves
            if verdict is not Verdict.WINNABLE:
                break
    raise AssertionError("no listed deal was lost")


def layout_query(game_id, position):
    return f"game={game_id}&layout={quote(format_layout(GAMES[game_id], position))}"
