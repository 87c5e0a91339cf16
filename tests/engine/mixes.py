"""Seeded game files that mix the rules at random, and small endgames of any such game."""

import json
from collections import Counter
from functools import cache
from pathlib import Path
from random import Random

from patience import PatienceError, parse_game

REFERENCE = Path(__file__).parents[1] / "data" / "games"
REFERENCE_GAMES = {
    path.stem: parse_game(path.read_text("utf-8")) for path in sorted(REFERENCE.glob("*.toml"))
}


def as_toml(keys):
    return "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())


def any_keys(random, most_columns=18):
    """Each value is one that its key allows, but the mix may be refused."""
    pick, chance = random.choice, lambda share: random.random() < share
    decks = pick([1, 1, 2])
    home = pick(["suit"] * 5 + ["whole-suits", "next-rank"])
    start = pick(["empty", "empty", "aces", "dealt", "AS", "7H"]) if home == "suit" else "empty"
    start = pick(["empty", "dealt", "AS"]) if home == "next-rank" else start
    reserve = pick([0, 0, 0, 3, 13])
    left = 52 * decks - reserve - {"empty": 0, "aces": 4 * decks}.get(start, 1)
    count, has_stock = random.randint(min(3, most_columns), most_columns), chance(0.6)
    cards = [1] * count
    for _ in range(random.randint(0, left - count - 1) if has_stock else left - count):
        cards[random.randrange(count)] += 1
    keys = {
        "name": "Mix",
        "decks": decks,
        "columns.cards": cards,
        "columns.build": pick(["none", *["any-suit", "same-suit", "alternate-colours"] * 3]),
        "columns.move": pick(["one-card", "runs", "runs", "same-suit-runs", "any-face-up"]),
        "columns.spaces": pick(["any", "any", "kings", "none", *["reserve"] * bool(reserve) * 2]),
        "cells.count": pick([0, 0, 0, 1, 2, 8]),
        "reserve.cards": reserve,
        "reserve.spread": bool(reserve) and chance(0.4),
        "foundations.build": home,
        "foundations.start": start,
        "foundations.takes_back": home == "suit" and chance(0.4),
        "foundations.wraps": home == "next-rank" and chance(0.5),
    }
    if chance(0.5):
        keys["columns.face_down"] = [pick([n - 1, n - 1, random.randrange(n)]) for n in cards]
    if has_stock and chance(0.3):
        keys["stock.onto"] = "columns"
    elif has_stock:
        keys |= {"stock.draw": pick([1, 2, 3]), "stock.passes": pick(["any", 1, 2])}
    return keys


@cache
def mix(seed, most_columns=18):
    """A game that is not refused, and its file's keys."""
    random = Random(f"mix {seed}")
    while True:
        keys = any_keys(random, most_columns)
        try:
            return parse_game(as_toml(keys)), keys
        except PatienceError as error:
            assert "does not go with" in str(error) or "a card must start" in str(error)


def endgame(game, seed, size=9):
    """A possible position with about `size` cards still to play, or a suit where whole ones go."""
    random = Random(seed)
    position = game.laid_open([])._replace(base=game.deal(seed + 1).base)
    if game.home.builds_up:
        heights = Counter(dict.fromkeys(game.foundations, 13))
        heights.subtract(random.choices(game.foundations, k=size))
        piles = [[max(1, heights[p]) for p in game.foundations if p[1] == s] for s in "CDHS"]
        position = position._replace(
            foundations=tuple(map(sum, piles)),
            second_foundations=tuple(min(each) if each[1:] else 0 for each in piles),
        )
    elif game.home.takes_whole_suits:
        counts = Counter(card.suit for card in game.deck)
        counts[game.deck[0].suit] -= 13
        position = position._replace(foundations=tuple(counts[suit] for suit in range(4)))
    at_home = Counter(card for pile in game.foundations for card in position.cards_at(pile))
    left = sorted((Counter(game.deck) - at_home).elements())
    random.shuffle(left)

    def take(count):
        return tuple(left.pop() for _ in range(min(count, len(left))))

    waste = take(len(left) - size) if game.home.onto_waste else ()
    stock = take(random.randint(0, 4)) if game.draw_size else ()
    if game.stock.onto_columns and random.random() < 0.7:
        row = len(game.deal(1).stock) % game.column_count or game.column_count
        stock = take(row) if row < len(left) else ()
    waste += take(random.randint(0, 2)) if game.draw_size else ()
    reserve = take(random.randint(0, min(3, game.reserve.cards)))
    columns = [list(take(1)) if game.spaces.from_reserve else [] for _ in game.columns]
    for card in left:
        random.choice(columns).append(card)
    if game.spaces.from_reserve and not all(columns):
        columns[0], reserve = columns[0] + list(reserve), ()
    most = [max(0, len(cards) - 1) * game.hides_cards for cards in columns]
    is_all = game.shows_only_what_was_built
    position = position._replace(
        columns=tuple(map(tuple, columns)),
        hidden=tuple(down if is_all else random.randint(0, down) for down in most),
        stock=stock,
        waste=waste,
        reserve=() if game.reserve.spread else reserve,
        spread=(*reserve, *position.spread)[: len(position.spread)],
    )
    return game.home.settled(position)


def can_win(game, start, limit):
    """By every legal move, with no shortcut at all. None if it reaches the limit."""
    seen, waiting = {game.identity(start)}, [start]
    while waiting:
        position = waiting.pop()
        if game.is_won(position):
            return True
        for move in game.moves(position):
            after = game.identity(game.apply_unchecked(position, move))
            if after not in seen:
                if len(seen) == limit:
                    return None
                seen.add(after)
                waiting.append(after)
    return False
