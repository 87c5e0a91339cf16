"""A game's rules in a player's words, written from its values."""

from __future__ import annotations

from collections.abc import Iterator

from patience.rules.game import Game
from patience.rules.values import columns
from patience.words import Words, joined, say, say_counted

_BUILDING = {
    columns.NO_BUILDING: say("No card may be put on another in the columns."),
    columns.DOWN_IN_ANY_SUIT: say("Build the columns down, in any suit."),
    columns.DOWN_IN_SUIT: say("Build the columns down, in suit."),
    columns.DOWN_IN_ALTERNATE_COLOURS: say("Build the columns down, in alternating colours."),
}
_LIFTING = {
    columns.ONE_CARD: say("Move one card at a time."),
    columns.RUNS: say("A run may move together, whole or in part."),
    columns.RUNS_IN_SUIT: say("Only a run in one suit moves together."),
    columns.ANY_FACE_UP: say("Any face-up card may move, with all the cards on it."),
    columns.RUNS_THROUGH_CELLS: say("A run moves together if enough cells are free."),
    columns.RUNS_THROUGH_CELLS_AND_SPACES: say(
        "A run moves together if enough cells and columns are free."
    ),
}
_SPACES = {
    columns.ANY_CARD: say("Any card can fill an empty column."),
    columns.FROM_RESERVE: say(
        "The reserve fills an empty column at once. When it runs out, any card can."
    ),
}


def rules_text(game: Game) -> list[Words]:
    """The aim comes first."""
    return [*_aim(game), *_columns(game), *_other_piles(game)]


def how_to_play(game: Game) -> Words:
    """The least that a newcomer must know."""
    building = _BUILDING.get(game.building) if game.building != columns.NO_BUILDING else None
    return joined(next(_aim(game)), building)


def _aim(game: Game) -> Iterator[Words]:
    home = game.home
    if home.takes_pairs:
        yield say("Remove two uncovered cards that add up to 13. A king goes alone.")
    elif home.onto_waste:
        yield say("Clear the table onto the waste, one rank up or down at a time.")
        yield say("Ace and king join.") if home.wraps else say("Ace and king do not join.")
    elif home.takes_whole_suits:
        yield say("Make runs from king to ace in one suit: each leaves the table.")
    elif game.has_base:
        yield say("Build each suit up on the foundations, from the rank of the first card there.")
        yield say("After the king comes the ace, on the foundations and in the columns.")
    else:
        yield say("Build each suit up on the foundations, from ace to king.")


def _columns(game: Game) -> Iterator[Words]:
    if game.places:
        return
    if game.building in _BUILDING:
        yield _BUILDING[game.building]
    if game.has_base and game.building != columns.NO_BUILDING:
        yield say("In a column, nothing goes on a card of the foundations' first rank.")
    if game.building != columns.NO_BUILDING or game.spaces.ranks:
        is_single = game.building == columns.NO_BUILDING and not game.lifting.together
        yield _LIFTING[columns.ONE_CARD if is_single else game.lifting]
    yield _SPACES.get(game.spaces) or game.spaces.refusal


def _other_piles(game: Game) -> Iterator[Words]:
    if game.cells:
        yield say("A cell holds one card.")
    if game.reserve.spread:
        yield say("Any card of the reserve can be played.")
    elif game.reserves:
        yield say("The top card of the reserve can be played.")
    if game.stock.onto_columns:
        yield say("A draw puts a card on each column, while the cards last.")
    if game.stock.needs_full_columns:
        yield say("Fill every empty column before you draw.")
    if game.draw_size:
        yield say_counted(
            "A draw turns {count} card onto the waste.",
            "A draw turns {count} cards onto the waste.",
            game.draw_size,
        )
        yield _passes(game.pass_limit)
    if game.stock.is_face_up:
        yield say("The top card of the stock can be played too.")
    if game.home.takes_back:
        yield say("A card may come back from the foundations.")
    elif game.home.builds_up:
        yield say("Cards stay on the foundations.")


def _passes(limit: int | None) -> Words:
    if limit is None:
        return say("Go through the stock as often as you like.")
    return say_counted(
        "You may go through the stock only once.",
        "You may go through the stock {count} times.",
        limit,
    )
