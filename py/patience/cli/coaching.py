"""The `advise` and `review` commands."""

from __future__ import annotations

import json
from argparse import Namespace

from patience.cli.played import start_and_moves
from patience.help.api import advise, review
from patience.help.principles import PRINCIPLES
from patience.rules.notation import format_moves


def run_advise(options: Namespace) -> None:
    game = options.game
    advice = advise(game, *start_and_moves(game, options))
    if options.json:
        print(json.dumps(advice._asdict() | {"moves": [str(move) for move in advice.moves]}))
    else:
        print(*filter(None, (format_moves(advice.moves), advice.reason)), sep="\n")


def run_review(options: Namespace) -> None:
    game = options.game
    found = review(game, *start_and_moves(game, options))
    if options.json:
        more = {
            "better": found.better and str(found.better),
            "plan": [str(move) for move in found.plan],
            "principle": found.principle,
            "cards": [str(card) for card in found.cards],
        }
        print(json.dumps(found._asdict() | more))
    else:
        print(found.reason)
        if found.principle:
            print(PRINCIPLES[found.principle].advice.english)
