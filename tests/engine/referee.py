"""The legal moves of every game, written out a second time without the engine's help."""

from itertools import pairwise

from patience import Move

RED = (1, 2)


def referee_moves(game_id, position):
    family = game_id.split("-")[0]
    moves = _stock_moves(game_id, position)
    for source, run in _lifts(family, position):
        card, size = run[0], len(run)
        if size == 1 and family != "spider" and position.foundations[card.suit] + 1 == card.rank:
            moves.add(Move(source, "f"))
        for number, held in enumerate(position.cells, 1):
            if size == 1 and held is None:
                moves.add(Move(source, f"c{number}"))
        for number, column in enumerate(position.columns, 1):
            kings_only = family in ("klondike", "eight")
            fits = (
                _builds(family, column[-1], card) if column else card.rank == 13 or not kings_only
            )
            if fits and size <= _room(family, position, number) and source != f"t{number}":
                moves.add(Move(source, f"t{number}", size))
    return moves


def _builds(family, under, card):
    if family in ("klondike", "freecell") and (under.suit in RED) == (card.suit in RED):
        return False
    return under.rank - card.rank == 1 and (family != "eight" or under.suit == card.suit)


def _lifts(family, position):
    for index, column in enumerate(position.columns):
        for start in range(position.hidden[index], len(column)):
            run = column[start:]
            in_one_suit = len({card.suit for card in run}) == 1
            if all(_builds(family, *pair) for pair in pairwise(run)) and (
                in_one_suit or family != "spider"
            ):
                yield f"t{index + 1}", run
    singles = [f"c{number + 1}" for number in range(len(position.cells))]
    for pile in singles + ["w", "fC", "fD", "fH", "fS"] * (family == "klondike"):
        if position.cards_at(pile):
            yield pile, position.cards_at(pile)[-1:]


def _room(family, position, target):
    cells = position.cells.count(None)
    spaces = sum(not column for n, column in enumerate(position.columns, 1) if n != target)
    return {"castle": 1, "eight": cells + 1, "freecell": (cells + 1) * 2**spaces}.get(family, 13)


def _stock_moves(game_id, position):
    if position.stock:
        blocked = game_id.startswith("spider") and () in position.columns
        return set() if blocked else {Move("stock", "w")}
    spent = game_id == "klondike-hard" and position.pass_number == 3
    return {Move("w", "stock")} if position.waste and not spent else set()
