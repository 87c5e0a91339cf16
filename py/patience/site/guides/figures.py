"""Illustrations made of the table's own cards. Deals, moves and verdicts come from the engine."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from html import escape

from patience.games import Game, Position, get_game
from patience.rules.cards import DECK, Card
from patience.rules.notation import FOUNDATIONS, STOCK, WASTE, Move, format_moves, parse_moves
from patience.rules.pile_names import pile_title
from patience.rules.values.places import Places
from patience.site.guides.edition import Edition
from patience.site.guides.source import Table, translated
from patience.words import Value, Words, joined, listed, say, say_as, say_counted

_CARDS = {str(card): card for card in DECK}
_YES = "yes", "check", say_as("figure label", "Yes")
_NO = "no", "close", say_as("figure label", "No")


def figure(source: Table, default_game: Game, edition: Edition) -> str:
    game = get_game(source.get("game", default_game.id))
    picture, description = _KINDS[source["kind"]](source, game)
    label, caption = escape(str(description)), escape(translated(source["caption"]))
    return (
        f'<figure><div class="felt {source["kind"]}" role="img" aria-label="{label}">'
        f"{picture}</div><figcaption>{caption}{_link(source, game, edition)}</figcaption></figure>"
    )


def fan(cards: str) -> str:
    """A decorative hand of cards."""
    shown = "".join(_card(_CARDS[word]) for word in cards.split())
    return f'<div class="hand" data-face="full" aria-hidden="true">{shown}</div>'


def _link(source: Table, game: Game, edition: Edition) -> str:
    if "deal" not in source:
        return ""
    moves = format_moves(parse_moves(source.get("after", "")))
    deal = str(source["deal"])
    address = edition.table(f"?game={game.id}&deal={deal}" + (f"&moves={moves}" if moves else ""))
    if moves:
        words = say("Open this position in deal {deal}", deal=deal)
    else:
        words = say("Open deal {deal}", deal=deal)
    return f' <a href="{address}">{escape(str(words))}</a>'


def _deal(source: Table, game: Game) -> tuple[str, Words]:
    """The whole table at the start of a deal, or `after` some moves."""
    position, marked = _reached(source, game), _marked(source)
    groups = {
        _label(STOCK): [STOCK] if STOCK in game.piles else [],
        _label(WASTE): [WASTE] if WASTE in game.piles else [],
        say_as("figure label", "Cells"): list(game.cells),
        say_as("figure label", "Foundations"): list(game.foundations),
    }
    top = "".join(
        f'<div class="group"><span>{escape(str(label))}</span>'
        f"<div>{''.join(_pile(game, position, pile) for pile in piles)}</div></div>"
        for label, piles in groups.items()
        if piles
    )
    piles = [_pile(game, position, pile, marked) for pile in game.tableau]
    if game.places:
        width, table = max(game.places.sizes), _in_rows(game.places, position, piles)
    else:
        width, table = game.column_count, f'<div class="piles">{"".join(piles)}</div>'
    if "after" in source:
        which = say("A table from deal {deal}.", deal=str(source["deal"]))
    else:
        which = say("The opening table of deal {deal}.", deal=str(source["deal"]))
    return (
        f'<div data-columns="{width}"><div class="groups">{top}</div>{table}</div>',
        joined(which, _in_words(game, position, game.piles)),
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


def _position(source: Table, game: Game) -> tuple[str, Words]:
    """Some `piles` of a deal `after` some moves, and again once those in `play` are made."""
    before = _reached(source, game)
    stages = [before]
    if "play" in source:
        stages.append(game.replay(before, parse_moves(source["play"]))[-1])
    piles = source["piles"].split()
    marked = _marked(source)
    pictures = (
        "".join(
            f"<div><span>{escape(str(_label(pile)))}</span>{_pile(game, stage, pile, marked)}</div>"
            for pile in piles
        )
        for stage in stages
    )
    first, *later = (_in_words(game, stage, piles) for stage in stages)
    arrow = '<span class="icon" data-icon="chevron-right"></span>'
    return (
        arrow.join(f'<div class="piles">{picture}</div>' for picture in pictures),
        joined(first, *(say("Afterwards: {piles}", piles=words) for words in later)),
    )


def _builds(source: Table, game: Game) -> tuple[str, Words]:
    """`pairs` of cards, each ticked or crossed as the rules decide."""
    pictures, sentences = [], []
    for pair in source["pairs"]:
        under, card = (_CARDS[word] for word in pair.split())
        allowed, sentence = _goes_together(game, card, under)
        style, icon, verdict = _YES if allowed else _NO
        pictures.append(
            f'<div><div class="pile" data-face="large">{_card(under)}{_card(card)}</div>'
            f'<span class="{style}"><span class="icon" data-icon="{icon}"></span>'
            f"{escape(str(verdict))}</span></div>"
        )
        sentences.append(sentence)
    return "".join(pictures), joined(*sentences)


def _goes_together(game: Game, card: Card, under: Card) -> tuple[bool, Words]:
    if game.foundations:
        allowed, is_pair = game.builds_on(card, under), False
    else:
        position = game.laid_open([card])._replace(waste=(under,))
        move = Move(game.tableau[0], WASTE)
        allowed, is_pair = game.home.allows(position, move), WASTE in game.home.piles_of(move)
    if allowed and is_pair:
        return True, say("The {card} goes with the {other}.", card=card, other=under)
    if allowed:
        return True, say("The {card} goes on the {other}.", card=card, other=under)
    if is_pair:
        return False, say("The {card} does not go with the {other}.", card=card, other=under)
    return False, say("The {card} does not go on the {other}.", card=card, other=under)


def _rows(source: Table, game: Game) -> tuple[str, Words]:
    """Labelled `rows` of cards fanned sideways. A comma begins a new fan; a star marks a card."""
    pictures, sentences = [], []
    for english, text in source["rows"].items():
        label = translated(english)
        fans = [part.split() for part in text.split(",")]
        drawn = "".join(
            '<div class="fan" data-face="side">'
            + "".join(_card(_CARDS[word.lstrip("*")], word[0] == "*") for word in words)
            + "</div>"
            for words in fans
        )
        pictures.append(f'<div><span>{escape(label)}</span><div class="fans">{drawn}</div></div>')
        first, *later = (listed(_CARDS[word.lstrip("*")] for word in words) for words in fans)
        sentences.append(say_as("pile", "{pile}: {cards}.", pile=label, cards=first))
        sentences += [say("Then: {cards}.", cards=cards) for cards in later]
    return "".join(pictures), joined(*sentences)


_KINDS: dict[str, Callable[[Table, Game], tuple[str, Words]]] = {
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


def _label(pile: str) -> Words:
    match pile[0]:
        case "t":
            # Translators: a figure label stands over one card, so it has about 8 letters.
            return say_as("figure label", "Col. {number}", number=pile[1:])
        case "c":
            return say_as("figure label", "Cell")
        case "f":
            return say_as("figure label", "Home")
    return say_as("figure label", "Waste") if pile == WASTE else say_as("figure label", "Stock")


def _in_words(game: Game, position: Position, piles: Iterable[str]) -> Words:
    sentences = []
    for pile in piles:
        parts: list[Value] = [card for card in _visible(game, position, pile) if card]
        if hidden := game.hidden_at(position, pile):
            parts.insert(0, say_counted("{count} face down", "{count} face down", hidden))
        cards = listed(parts or [say_as("pile", "empty")])
        sentences.append(say_as("pile", "{pile}: {cards}.", pile=pile_title(pile), cards=cards))
    return joined(*sentences)
