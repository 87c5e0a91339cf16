"""The legal moves of every game, written out a second time without the engine's help."""

from itertools import pairwise, permutations

from engine.file_referee import Referee
from patience import Move, parse_move

RED = (1, 2)
PLAYS_LIKE = {"streets": "castle", "citadel": "castle", "seahaven": "eight"}

_USUAL = {
    **{"decks": 1, "columns.build": "same-suit", "columns.move": "one-card"},
    **{"columns.spaces": "any", "foundations.build": "suit", "foundations.takes_back": False},
}
BY_THEIR_KEYS = {
    "forty-thieves": {"decks": 2, "stock.passes": 1},
    "canfield": {
        **{"columns.build": "alternate-colours", "columns.move": "runs"},
        **{"columns.spaces": "reserve", "stock.passes": "any"},
    },
    "scorpion": {
        **{"columns.move": "any-face-up", "columns.spaces": "kings"},
        **{"foundations.build": "whole-suits"},
    },
}

# The two places that cover each place, counting from 1.
PYRAMID = {
    place: (place + row, place + row + 1)
    for row in range(1, 7)
    for place in range(row * (row - 1) // 2 + 1, row * (row + 1) // 2 + 1)
}
PEAKS = {1: (4, 5), 2: (6, 7), 3: (8, 9), 4: (10, 11), 5: (11, 12), 6: (13, 14), 7: (14, 15)}
PEAKS |= {8: (16, 17), 9: (17, 18)} | {place: (place + 9, place + 10) for place in range(10, 19)}


def referee_moves(game_id, position):
    if game_id in BY_THEIR_KEYS:
        return set(map(parse_move, Referee(_USUAL | BY_THEIR_KEYS[game_id], position).moves()))
    family = game_id.split("-")[0]
    if family == "pyramid":
        moves = _pairs(position)
    elif family in ("golf", "tripeaks"):
        moves = _next_ranks(family, position)
    else:
        moves = _column_moves(PLAYS_LIKE.get(family, family), position)
    return moves | _stock_moves(game_id, position)


def _uncovered(position, covers):
    return {
        f"p{place}": held[0].rank
        for place, held in enumerate(position.columns, 1)
        if held and not any(position.columns[cover - 1] for cover in covers.get(place, ()))
    }


def _pairs(position):
    ranks = _uncovered(position, PYRAMID)
    tops = {"stock": position.stock[:1], "w": position.waste[-1:]}
    ranks |= {pile: top[0].rank for pile, top in tops.items() if top}
    kings = {Move(pile, "f") for pile, rank in ranks.items() if rank == 13}
    return kings | {
        Move(a, b, 2 if {a, b} == {"stock", "w"} else 1)
        for a, b in permutations(ranks, 2)
        if ranks[a] + ranks[b] == 13
    }


def _next_ranks(family, position):
    if family == "golf":
        tops = {f"t{n}": column[-1].rank for n, column in enumerate(position.columns, 1) if column}
    else:
        tops = _uncovered(position, PEAKS)
    gaps = (1, -1) if family == "golf" else (1, -1, 12, -12)
    return {
        Move(pile, "w") for pile, rank in tops.items() if rank - position.waste[-1].rank in gaps
    }


def _column_moves(family, position):
    moves = set()
    for source, run in _lifts(family, position):
        card, size = run[0], len(run)
        if size == 1 and family != "spider" and position.foundations[card.suit] + 1 == card.rank:
            moves.add(Move(source, "f"))
        for number, held in enumerate(position.cells, 1):
            if size == 1 and held is None:
                moves.add(Move(source, f"c{number}"))
        for number, column in enumerate(position.columns, 1):
            kings_only = family in ("klondike", "eight", "yukon")
            fits = (
                _builds(family, column[-1], card) if column else card.rank == 13 or not kings_only
            )
            if fits and size <= _room(family, position, number) and source != f"t{number}":
                moves.add(Move(source, f"t{number}", size))
    return moves


def _builds(family, under, card):
    if family in ("klondike", "freecell", "yukon") and (under.suit in RED) == (card.suit in RED):
        return False
    in_suit = family in ("eight", "bakers")
    return under.rank - card.rank == 1 and (not in_suit or under.suit == card.suit)


def _lifts(family, position):
    for index, column in enumerate(position.columns):
        for start in range(position.hidden[index], len(column)):
            run = column[start:]
            is_built = all(_builds(family, *pair) for pair in pairwise(run))
            in_one_suit = len({card.suit for card in run}) == 1
            if family == "yukon" or (is_built and (in_one_suit or family != "spider")):
                yield f"t{index + 1}", run
    singles = [f"c{number + 1}" for number in range(len(position.cells))]
    for pile in singles + (["w", "fC", "fD", "fH", "fS"] if family == "klondike" else []):
        if position.cards_at(pile):
            yield pile, position.cards_at(pile)[-1:]


def _room(family, position, target):
    cells = position.cells.count(None)
    spaces = sum(not column for n, column in enumerate(position.columns, 1) if n != target)
    doubled = (cells + 1) * 2**spaces
    return {"castle": 1, "eight": cells + 1, "freecell": doubled, "bakers": doubled}.get(family, 52)


def _stock_moves(game_id, position):
    if position.stock:
        blocked = game_id.startswith("spider") and () in position.columns
        return set() if blocked else {Move("stock", "w")}
    last_pass = {"klondike-hard": 3, "pyramid": 3, "golf": 1, "tripeaks": 1}.get(game_id)
    return {Move("w", "stock")} if position.waste and position.pass_number != last_pass else set()
