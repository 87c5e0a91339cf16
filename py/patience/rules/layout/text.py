"""Positions as layout text: the format that pysol-cards prints and Freecell Solver reads."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import NamedTuple

from patience.errors import LayoutError
from patience.rules.cards import UNKNOWN, Card
from patience.rules.game import Game
from patience.rules.layout.arranging import arranged_position
from patience.rules.layout.faces import has_dealt_table, implied_hidden
from patience.rules.layout.parts import Entry, Pile, Text
from patience.rules.layout.pasted import unwrapped, without_bullet
from patience.rules.layout.places import placed_position
from patience.rules.layout.reader import read_text
from patience.rules.layout.solvitaire import json_in, json_position
from patience.rules.layout.titles import with_titles_read
from patience.rules.layout.unlabelled import other_readings
from patience.rules.position import Position, write_layout
from patience.words import Words, joined, say

MAX_LAYOUT_BYTES = 64 * 1024
TOO_LONG = say("The layout is over 64 KB, far more than any position needs.")
ALL_FACE_UP = "Face down: none\n"


class Reading(NamedTuple):
    position: Position
    guess: Words | None  # how the text was read, if it could have been meant otherwise


def parse_layout(game: Game, text: str) -> Position:
    """The position that `text` describes. Raises LayoutError, naming the fault and its line."""
    return read_layout(game, text).position


def read_layout(game: Game, source: str) -> Reading:
    if len(source) > MAX_LAYOUT_BYTES or len(source.encode(errors="replace")) > MAX_LAYOUT_BYTES:
        raise LayoutError(TOO_LONG)
    if not game.places and (json_text := json_in(unwrapped(source))):
        position = json_position(game, json_text)
        is_marked = bool(re.search('[0-9AJQKajqk][cdhs]"', json_text))
        return Reading(position, None if is_marked else _guess_of_faces(game, position))
    try:
        position, text = _found(game, source)
    except LayoutError:
        if not (as_list := _as_list(game, source)):
            raise
        position, text = as_list
    guesses = list(text.guesses)
    as_written = [line.pile.cards for line in text.lines]
    if len(as_written) == game.column_count and as_written != list(position.columns):
        guesses.append(say("The lines were read as rows."))
    if "faces" not in text.layout.wheres and not any(line.pile.hidden for line in text.lines):
        guesses += filter(None, [_guess_of_faces(game, position)])
    return Reading(position, joined(*guesses) if guesses else None)


def format_layout(game: Game, position: Position) -> str:
    """Text that `parse_layout` reads back as the same position."""
    game.check(position)
    return layout_text(game, position, has_base=game.has_base)


def layout_text(game: Game, position: Position, *, has_base: bool) -> str:
    """Of any position, even one that is still being entered."""
    rows = game.places.sizes if game.places else ()
    if not game.foundations:  # they count the cards removed, which go without saying
        position = position._replace(foundations=(0, 0, 0, 0))
    text = write_layout(position, has_stock=game.has_stock, has_base=has_base, rows=rows)
    looks_unmarked = game.hides_cards and not any(position.hidden)
    return ALL_FACE_UP + text if looks_unmarked and any(implied_hidden(game, position)) else text


def _found(game: Game, source: str) -> tuple[Position, Text]:
    """As the text stands, or else in the one other way that makes a position."""
    text = with_titles_read(game, _with_waste(game, read_text(source)))
    try:
        return _position(game, text), text
    except LayoutError as error:
        first_error = error
    found, errors = {}, []
    for other in other_readings(game, text):
        try:
            found[_position(game, other)] = other
        except LayoutError as error:
            errors += [error] * _has_dealt_sizes(game, other)
    fresh = [position for position in found if has_dealt_table(game, position)]
    if len(fresh or found) > 1:
        raise LayoutError(say("It is not clear which cards are the stock: put Stock: before them."))
    if not found:
        raise errors[0] if len(errors) == 1 else first_error
    [position] = fresh or found
    return position, found[position]


def _as_list(game: Game, source: str) -> tuple[Position, Text] | None:
    """If the dash that begins every line of the table is a bullet, and no gap."""
    with suppress(LayoutError):
        if all(line.slots[:1] == (None,) for line in read_text(source).lines):
            return _found(game, "\n".join(map(without_bullet, unwrapped(source).split("\n"))))
    return None


def _position(game: Game, text: Text) -> Position:
    return (
        placed_position(game, game.places, text) if game.places else arranged_position(game, text)
    )


def _has_dealt_sizes(game: Game, text: Text) -> bool:
    """Then this is the reading that was meant, and its fault is the one to name."""
    sizes = tuple(len(line.slots) for line in text.lines)
    if game.places:
        return sizes in (game.places.sizes, (len(game.tableau),))
    return sizes == tuple(map(len, game.deal(1).columns))


def _guess_of_faces(game: Game, position: Position) -> Words | None:
    """For a text that marks no card as face down."""
    piles = zip(position.columns, position.hidden, strict=True)
    if game.places or not game.hides_cards:
        return None
    if any(card != UNKNOWN for cards, down in piles for card in cards[:down]):
        return say("The first cards of each column were read as face down.")
    if any(position.hidden) or position.cards_home or game.shows_only_what_was_built:
        return None
    return say("Every card in the columns was read as face up. Write a face-down one as <7H>.")


def _with_waste(game: Game, text: Text) -> Text:
    """Other programs call the pile that takes the next rank a foundation."""
    layout = text.layout
    if not game.home.onto_waste or layout.waste.entries or not layout.foundations:
        return text
    wheres = dict(layout.wheres)
    where = wheres["waste"] = wheres.pop("foundations")
    entries = tuple(Entry(Card(rank, suit), where) for suit, rank in layout.foundations if rank)
    waste = Pile(where, entries)
    return text._replace(layout=layout._replace(wheres=wheres, waste=waste, foundations=()))
