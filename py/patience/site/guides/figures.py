"""Illustrations made of the table's own cards. Deals, moves and verdicts come from the engine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from html import escape
from typing import Any

from patience.games import Game, Position, get_game
from patience.rules.cards import DECK, Card
from patience.rules.notation import FOUNDATIONS, STOCK, WASTE, Move, format_moves, parse_moves
from patience.rules.pile_names import pile_name
from patience.rules.values.places import Places

Table = dict[str, Any]  # a table of a guide's TOML source

_CARDS = {str(card): card for card in DECK}


def figure(source: Table, default_game: Game) -> str:
    game = get_game(source.get("game", default_game.id))
    picture, description = _KINDS[source["kind"]](source, game)
    return (
        f'<figure><div class="felt {source["kind"]}" role="img" aria-label="{escape(description)}">'
        f"{picture}</div><figcaption>{escape(source['caption'])}{_link(source, game)}"
        "</figcaption></figure>"
    )


def fan(cards: str) -> str:
    """A decorative hand of cards."""
    shown = "".join(_card(_CARDS[word]) for word in cards.split())
    return f'<div class="hand" data-face="full" aria-hidden="true">{shown}</div>'


def _link(source: Table, game: Game) -> str:
    if "deal" not in source:
        return ""
    moves = format_moves(parse_moves(source.get("after", "")))
    address = f"../?game={game.id}&deal={source['deal']}" + (f"&moves={moves}" if moves else "")
    words = f"Open {'this position in ' if moves else ''}deal {source['deal']}"
    return f' <a href="{escape(address)}">{words}</a>'


def _deal(source: Table, game: Game) -> tuple[str, str]:
    """The whole table at the start of a deal, or `after` some moves."""
    position, marked = _reached(source, game), _marked(source)
    groups = {
        "Stock": [STOCK] * (STOCK in game.piles),
        "Waste": [WASTE] * (WASTE in game.piles),
        "Cells": list(game.cells),
        "Foundations": list(game.foundations),
    }
    top = "".join(
        f'<div class="group"><span>{label}</span>'
        f"<div>{''.join(_pile(game, position, pile) for pile in piles)}</div></div>"
        for label, piles in groups.items()
        if piles
    )
    piles = [_pile(game, position, pile, marked) for pile in game.tableau]
    if game.places:
        width, table = max(game.places.sizes), _in_rows(game.places, position, piles)
    else:
        width, table = game.column_count, f'<div class="piles">{"".join(piles)}</div>'
    which = "A table from" if "after" in source else "The opening table of"
    return (
        f'<div data-columns="{width}"><div class="groups">{top}</div>{table}</div>',
        f"{which} deal {source['deal']}. {_in_words(game, position, game.piles)}",
    )


def _in_rows(places: Places, position: Position, piles: list[str]) -> str:
    """The pages have no inline styles, so each gap is made of blanks half a card wide."""
    rows = ["" for _ in places.rows]
    ends = [0 for _ in places.rows]
    for (x, y), cards, pile in zip(places.spots, position.columns, piles, strict=True):
        if cards:
            rows[y] += "<i></i>" * (x - ends[y]) + pile
            ends[y] = x + 2
    return "".join(f'<div class="places">{row}</div>' for row in rows)


def _reached(source: Table, game: Game) -> Position:
    return game.replay(game.deal(source["deal"]), parse_moves(source.get("after", "")))[-1]


def _marked(source: Table) -> list[Card]:
    return [_CARDS[word] for word in source.get("mark", "").split()]


def _position(source: Table, game: Game) -> tuple[str, str]:
    """Some `piles` of a deal `after` some moves, and again once those in `play` are made."""
    before = _reached(source, game)
    stages = [before]
    if "play" in source:
        stages.append(game.replay(before, parse_moves(source["play"]))[-1])
    piles = source["piles"].split()
    marked = _marked(source)
    pictures = (
        "".join(
            f"<div><span>{_label(pile)}</span>{_pile(game, stage, pile, marked)}</div>"
            for pile in piles
        )
        for stage in stages
    )
    arrow = '<span class="icon" data-icon="chevron-right"></span>'
    return (
        arrow.join(f'<div class="piles">{picture}</div>' for picture in pictures),
        " Afterwards: ".join(_in_words(game, stage, piles) for stage in stages),
    )


def _builds(source: Table, game: Game) -> tuple[str, str]:
    """`pairs` of cards, each ticked or crossed as the rules decide."""
    pictures, sentences = [], []
    for pair in source["pairs"]:
        under, card = (_CARDS[word] for word in pair.split())
        allowed, word = _goes_together(game, card, under)
        icon, verdict = ("check", "Yes") if allowed else ("close", "No")
        pictures.append(
            f'<div><div class="pile" data-face="large">{_card(under)}{_card(card)}</div>'
            f'<span class="{verdict.lower()}"><span class="icon" data-icon="{icon}"></span>'
            f"{verdict}</span></div>"
        )
        sentences.append(f"The {card.name} {'goes' if allowed else 'does not go'}")
        sentences.append(f"{word} the {under.name}.")
    return "".join(pictures), " ".join(sentences)


def _goes_together(game: Game, card: Card, under: Card) -> tuple[bool, str]:
    """The verdict, and whether the card would go "on" the other or "with" it."""
    if game.foundations:
        return game.builds_on(card, under), "on"
    position = game.laid_open([card])._replace(waste=(under,))
    move = Move(game.tableau[0], WASTE)
    return game.home.allows(position, move), "with" if WASTE in game.home.piles_of(move) else "on"


def _rows(source: Table, game: Game) -> tuple[str, str]:
    """Labelled `rows` of cards fanned sideways. A comma begins a new fan; a star marks a card."""
    pictures, sentences = [], []
    for label, text in source["rows"].items():
        fans = [part.split() for part in text.split(",")]
        drawn = "".join(
            '<div class="fan" data-face="side">'
            + "".join(_card(_CARDS[word.lstrip("*")], word[0] == "*") for word in words)
            + "</div>"
            for words in fans
        )
        pictures.append(f'<div><span>{escape(label)}</span><div class="fans">{drawn}</div></div>')
        names = (", ".join(_CARDS[word.lstrip("*")].name for word in words) for words in fans)
        sentences.append(f"{label}: {'; then '.join(names)}.")
    return "".join(pictures), " ".join(sentences)


_KINDS: dict[str, Callable[[Table, Game], tuple[str, str]]] = {
    "deal": _deal,
    "position": _position,
    "builds": _builds,
    "rows": _rows,
}


def _card(card: Card | None, marked: bool = False) -> str:
    shows = f' data-show="{card}"' if card else ""
    return f'<div class="card{" marked" if marked else ""}"{shows}></div>'


def _visible(game: Game, position: Position, pile: str) -> list[Card | None]:
    """What a player sees of a pile, with None for a face-down card."""
    hidden = game.hidden_at(position, pile)
    cards = [None] * hidden + list(position.cards_at(pile)[hidden:])
    return cards if pile in game.columns else cards[-1:]


def _pile(game: Game, position: Position, pile: str, marked: Collection[Card] = ()) -> str:
    cards = "".join(_card(card, card in marked) for card in _visible(game, position, pile))
    suit = f' data-suit="{pile[1]}"' if pile in FOUNDATIONS else ""
    space = f'<div class="space"{suit}></div>'
    return f'<div class="pile" data-face="large">{cards or space}</div>'


def _label(pile: str) -> str:
    return {"t": f"Col. {pile[1:]}", "c": "Cell", "f": "Home"}.get(pile[0]) or (
        "Waste" if pile == WASTE else "Stock"
    )


def _in_words(game: Game, position: Position, piles: Iterable[str]) -> str:
    sentences = []
    for pile in piles:
        hidden = game.hidden_at(position, pile)
        parts = [f"{hidden} face down"] if hidden else []
        parts += [card.name for card in _visible(game, position, pile) if card]
        sentences.append(f"{pile_name(pile).english.capitalize()}: {', '.join(parts) or 'empty'}.")
    return " ".join(sentences)
