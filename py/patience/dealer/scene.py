"""All that there is to draw, as one value."""

from __future__ import annotations

from typing import Literal, NamedTuple

from patience.dealer.messages import Message
from patience.dealer.tally import Tally
from patience.dealer.terms import Terms
from patience.games import Position, SiteGame
from patience.play.origin import Origin
from patience.rules.notation import Move
from patience.words import Words


class Timeline(NamedTuple):
    """The line of a review or a solution."""

    length: int
    last_winnable: int
    first_lost: int
    label: Words
    is_playing: bool
    chances: tuple[float | None, ...]  # at each position, where cards were unseen
    marks: tuple[tuple[int, str], ...]  # a position, and what the move made from it was


class Scene(NamedTuple):
    game: SiteGame
    origin: Origin
    terms: Terms
    deal_name: Words
    position: Position
    moves: int
    score: int | None
    tally: Tally | None
    state: Literal["playing", "won", "stuck"]
    is_paused: bool
    takes_input: bool
    can_undo: bool
    can_redo: bool
    offers_hint: bool
    offers_finish: bool
    message: Message
    held: tuple[str, int] | None
    pointed: Move | None  # by a hint, a review or a solution
    made: Move | None  # the player's own, that a review speaks of
    timeline: Timeline | None
