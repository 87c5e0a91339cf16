"""The solver's end of the worker: one search at a time, a slice for each request."""

from __future__ import annotations

import json
from time import monotonic

from patience.coach.knowledge import Question
from patience.games import get_game
from patience.rules.layout.text import format_layout, parse_layout
from patience.rules.notation import format_moves, parse_move, parse_moves
from patience.solver import Search, Solution, Verdict

_searches: dict[str, Search] = {}


def encode_request(question: Question, milliseconds: int) -> str:
    game, position, limit = question
    layout = format_layout(game, position)
    return json.dumps({"game": game.id, "layout": layout, "limit": limit, "ms": milliseconds})


def handle(request: str) -> str:
    """Repeating a request resumes its search, and any other drops it. Returns "" until it ends."""
    asked = json.loads(request)
    if request not in _searches:
        _searches.clear()
        game = get_game(asked["game"])
        _searches[request] = Search(game, parse_layout(game, asked["layout"]), asked["limit"])
    deadline = monotonic() + asked["ms"] / 1000
    while (solution := _searches[request].step()) is None:
        if monotonic() >= deadline:
            return ""
    _searches.clear()
    return json.dumps(
        {
            "verdict": solution.verdict.value,
            "positions": solution.positions,
            "moves": format_moves(solution.moves),
            "guess": str(solution.guess or ""),
        }
    )


def decode_answer(answer: str) -> Solution:
    found = json.loads(answer)
    return Solution(
        Verdict(found["verdict"]),
        found["positions"],
        tuple(parse_moves(found["moves"], limit=None)),
        parse_move(found["guess"]) if found["guess"] else None,
    )
