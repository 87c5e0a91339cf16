"""Klondike's lessons."""

from patience.help.lessons.exercise import Lesson
from patience.words import say

LESSONS = (
    Lesson(
        "turn-up",
        say("Prefer moves that turn up cards"),
        say("A card in the stock will come round again. A face-down card has to be dug for."),
        lambda place, card, twin: say(
            "Two cards fit on the {place}. Move the better one.", place=place
        ),
        lambda place, card, twin: say(
            "That turns up nothing in the columns, and takes the place of the {card}, which would.",
            card=card,
        ),
    ),
    Lesson(
        "no-rush",
        say("Don't rush every card home"),
        say("Before you send a card home, ask what could still be built on it."),
        lambda card, rider: say("The {card} could go home. Find a better use for it.", card=card),
        lambda card, rider: say(
            "At home, the {card} cannot hold the {rider}, which lies on face-down cards.",
            card=card,
            rider=rider,
        ),
    ),
    Lesson(
        "king",
        say("Have a king in mind before you empty a column"),
        say("The king that you choose sets the colours, so look at which queens are waiting."),
        lambda king, queen, other: say(
            "Two kings, one space. Fill it so that a queen can follow and turn up a card."
        ),
        lambda king, queen, other: say(
            "The {other} cannot take the {queen}, which lies on face-down cards.",
            other=other,
            queen=queen,
        ),
    ),
    Lesson(
        "next-pass",
        say("In draw three, mind the next pass"),
        say("Take one card from the waste, and every later group of three shifts by a place."),
        lambda wanted, top: say(
            "The {wanted} is in the stock, but never comes to the top. "
            "Shift the groups of three, then draw until you can send it home.",
            wanted=wanted,
        ),
        lambda wanted, top: say(
            "That covers the {top}. While you take nothing, each pass shows the same cards.",
            top=top,
        ),
    ),
    Lesson(
        "branch",
        say("Use Undo to try a different branch"),
        say("Taking back a move or two seldom helps. Go back to the last real choice."),
        lambda place, card, twin: say(
            "This game took a poor turn. Undo to the last real choice, and choose the other way."
        ),
        lambda place, card, twin: say(
            "That is the way it went before. The {card} hides more cards than the {twin}.",
            card=card,
            twin=twin,
        ),
    ),
)
