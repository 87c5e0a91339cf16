"""What a guide's figures show. Deals, moves and verdicts come from the engine."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from patience.games import SiteGame, get_game
from patience.rules.cards import DECK, Card
from patience.rules.game import Game
from patience.rules.notation import (
    FOUNDATIONS,
    RESERVE,
    STOCK,
    WASTE,
    Move,
    format_moves,
    parse_moves,
)
from patience.rules.pile_names import pile_title
from patience.rules.position import Position
from patience.rules.values.places import Places
from patience.site.guides import Table, guide_words
from patience.words import Value, Words, joined, listed, say, say_as, say_counted

_CARDS = {str(card): card for card in DECK}


class Pile(NamedTuple):
    label: Words
    cards: list[Card | None]  # None is face down
    suit: str  # of a foundation


def figure(source: Table, usual_game: SiteGame) -> Table:
    """The source with what templates/figures.html draws, and `words` for those who cannot see."""
    game = get_game(source["game"]) if "game" in source else usual_game
    kinds = {"deal": _deal, "position": _position, "builds": _builds, "rows": _rows}
    given = {
        "game": game,
        "moves": format_moves(parse_moves(source.get("after", ""))),
        "marked": _cards(source.get("mark", "")),
    }
    return source | given | kinds[source["kind"]](source, game)


def _deal(source: Table, game: Game) -> Table:
    """The whole table at the start of a deal, or `after` some moves."""
    position, deal = _reached(source, game), str(source["deal"])
    groups = {
        _label(STOCK): [STOCK] if STOCK in game.piles else [],
        _label(WASTE): [WASTE] if WASTE in game.piles else [],
        pile_title(RESERVE): game.reserves,
        say_as("figure label", "Cells"): game.cells,
        say_as("figure label", "Foundations"): game.foundations,
    }
    if "after" in source:
        which = say("A table from deal {deal}.", deal=deal)
    else:
        which = say("The opening table of deal {deal}.", deal=deal)
    columns = _piles(game, position, game.tableau)
    return {
        "groups": {label: _piles(game, position, it) for label, it in groups.items() if it},
        "columns": columns,
        "places": game.places and _in_rows(game.places, columns),
        "width": max(game.places.sizes) if game.places else len(columns),
        "words": joined(which, _in_words(game, position, game.piles)),
    }


def _in_rows(places: Places, piles: list[Pile]) -> list[list[tuple[int, Pile]]]:
    """Each pile with the gap before it, in half cards, as the pages have no inline styles."""
    rows: list[list[tuple[int, Pile]]] = [[] for _ in places.rows]
    ends = [0 for _ in places.rows]
    for (x, y), pile in zip(places.spots, piles, strict=True):
        if pile.cards:
            rows[y].append((x - ends[y], pile))
            ends[y] = x + 2
    return rows


def _position(source: Table, game: Game) -> Table:
    """Some `piles` of a deal `after` some moves, and again once those in `play` are made."""
    stages, piles = [_reached(source, game)], source["piles"].split()
    if "play" in source:
        stages.append(game.replay(stages[0], parse_moves(source["play"]))[-1])
    first, *later = (_in_words(game, stage, piles) for stage in stages)
    return {
        "stages": [_piles(game, stage, piles) for stage in stages],
        "words": joined(first, *(say("Afterwards: {piles}", piles=words) for words in later)),
    }


def _builds(source: Table, game: Game) -> Table:
    """`pairs` of cards, each ticked or crossed as the rules decide."""
    pairs = [(cards, *_goes_together(game, *cards)) for cards in map(_cards, source["pairs"])]
    return {"pairs": pairs, "words": joined(*(words for *_, words in pairs))}


def _goes_together(game: Game, under: Card, card: Card) -> tuple[bool, bool, Words]:
    """Whether they do, whether as a pair and not one on the other, and that in words."""
    if game.foundations:
        allowed, is_pair = game.builds_on(card, under), False
    else:
        position = game.laid_open([card])._replace(waste=(under,))
        move = Move(game.tableau[0], WASTE)
        allowed, is_pair = game.home.allows(position, move), WASTE in game.home.piles_of(move)
    if allowed and is_pair:
        words = say("The {card} goes with the {other}.", card=card, other=under)
    elif allowed:
        words = say("The {card} goes on the {other}.", card=card, other=under)
    elif is_pair:
        words = say("The {card} does not go with the {other}.", card=card, other=under)
    else:
        words = say("The {card} does not go on the {other}.", card=card, other=under)
    return allowed, is_pair, words


def _rows(source: Table, game: Game) -> Table:
    """Labelled `rows` of cards fanned sideways. A comma begins a new fan; a star marks a card."""
    rows, sentences = {}, []
    for label, text in zip(map(guide_words, source["rows"]), source["rows"].values(), strict=True):
        rows[label] = [fan.split() for fan in text.split(",")]
        first, *later = (listed(_cards(fan)) for fan in text.split(","))
        sentences.append(say_as("pile", "{pile}: {cards}.", pile=label, cards=first))
        sentences += [say("Then: {cards}.", cards=cards) for cards in later]
    return {"rows": rows, "words": joined(*sentences)}


def _cards(text: str) -> list[Card]:
    return [_CARDS[word.lstrip("*")] for word in text.split()]


def _reached(source: Table, game: Game) -> Position:
    return game.replay(game.deal(source["deal"]), parse_moves(source.get("after", "")))[-1]


def _piles(game: Game, position: Position, piles: Iterable[str]) -> list[Pile]:
    return [
        Pile(_label(pile), _visible(game, position, pile), pile[1] if pile in FOUNDATIONS else "")
        for pile in piles
    ]


def _visible(game: Game, position: Position, pile: str) -> list[Card | None]:
    hidden = game.hidden_at(position, pile)
    cards = [None] * hidden + list(position.cards_at(pile)[hidden:])
    return cards if pile in game.columns else cards[-1:]


def _label(pile: str) -> Words:
    match pile[0]:
        case "t":
            # Translators: a figure label stands over one card, so it has about 8 letters.
            return say_as("figure label", "Col. {number}", number=pile[1:])
        case "c":
            return say_as("figure label", "Cell")
        case "r":
            return pile_title(RESERVE)
        case "f":
            return say_as("figure label", "Home")
    return say_as("figure label", "Waste") if pile == WASTE else say_as("figure label", "Stock")


def _in_words(game: Game, position: Position, piles: Collection[str]) -> Words:
    sentences = []
    for pile in piles:
        parts: list[Value] = [card for card in _visible(game, position, pile) if card]
        if hidden := game.hidden_at(position, pile):
            parts.insert(0, say_counted("{count} face down", "{count} face down", hidden))
        cards = listed(parts or [say_as("pile", "empty")])
        sentences.append(say_as("pile", "{pile}: {cards}.", pile=pile_title(pile), cards=cards))
    return joined(*sentences)
