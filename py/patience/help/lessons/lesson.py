"""The lessons' words: one for each principle, and the scripts that some of them have."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from patience.help.principles import PRINCIPLES
from patience.words import Words, say


class Lesson(NamedTuple):
    id: str  # a guide's strategy section names it as its `lesson`
    title: Words
    advice: Words


class Script(NamedTuple):
    """Each is given the exercise's cards, in order."""

    task: Callable[..., Words]
    slip: Callable[..., Words]  # what is wrong with going against the advice


_BESIDES_PRINCIPLES = (
    Lesson(
        "branch",
        say("Use Undo to try a different branch"),
        say("Taking back a move or two seldom helps. Go back to the last real choice."),
    ),
    Lesson(
        "together",
        say("When a card should stay"),
        say("A card that has gone home can no longer hold another. Check that you won't miss it."),
    ),
)
LESSONS = {it.id: Lesson(it.id, it.title, it.advice) for it in PRINCIPLES.values()} | {
    lesson.id: lesson for lesson in _BESIDES_PRINCIPLES
}

SCRIPTS = {
    "turn-up": Script(
        lambda place, card, twin: say(
            "Two cards fit on the {place}. Move the better one.", place=place
        ),
        lambda place, card, twin: say(
            "That turns up nothing in the columns, and takes the place of the {card}, which would.",
            card=card,
        ),
    ),
    "no-rush": Script(
        lambda card, rider: say("The {card} could go home. Find a better use for it.", card=card),
        lambda card, rider: say(
            "At home, the {card} cannot hold the {rider}, which lies on face-down cards.",
            card=card,
            rider=rider,
        ),
    ),
    "king": Script(
        lambda king, queen, other: say(
            "Two kings, one space. Fill it so that a queen can follow and turn up a card."
        ),
        lambda king, queen, other: say(
            "The {other} cannot take the {queen}, which lies on face-down cards.",
            other=other,
            queen=queen,
        ),
    ),
    "next-pass": Script(
        lambda wanted, top: say(
            "The {wanted} is in the stock, but never comes to the top. "
            "Shift the groups of three, then draw until you can send it home.",
            wanted=wanted,
        ),
        lambda wanted, top: say("While you take nothing, each pass shows the same cards."),
    ),
    "branch": Script(
        lambda place, card, twin: say(
            "This game took a poor turn. Undo to the last real choice, and choose the other way."
        ),
        lambda place, card, twin: say(
            "That is the way it went before. The {card} hides more cards than the {twin}.",
            card=card,
            twin=twin,
        ),
    ),
    "twos": Script(
        lambda two: say("Find a two that you can send home in three moves."),
        lambda two: say("It takes no card off the {two}.", two=two),
    ),
    "low-cards": Script(
        lambda: say("Find the move that puts a card where it blocks nothing."),
        lambda: say("It puts one more card above a two or a three."),
    ),
    "space": Script(
        lambda last: say("Empty a column in three moves."),
        lambda last: say("It takes no card off the {last}.", last=last),
    ),
    "buries": Script(
        lambda place, freed, idle: say(
            "Two cards fit on the {place}. Move the one that gains something.", place=place
        ),
        lambda place, freed, idle: say(
            "It uses up the {place} only to uncover the {idle}, which cannot move.",
            place=place,
            idle=idle,
        ),
    ),
    "together": Script(
        lambda card, rider: say(
            "The {card} could go home. Find the one move that keeps the win.", card=card
        ),
        lambda card, rider: say(
            "At home, the {card} cannot hold the {rider}.", card=card, rider=rider
        ),
    ),
}
