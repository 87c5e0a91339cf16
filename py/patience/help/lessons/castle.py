"""Castle's lessons."""

from patience.help.lessons.exercise import Lesson
from patience.words import say

LESSONS = (
    Lesson(
        "twos",
        say("Dig out the twos early"),
        say("No suit can start until its two is free, so go for the one that is easiest to reach."),
        lambda two: say("Find a two that you can send home in three moves."),
        lambda two: say("It takes no card off the {two}.", two=two),
    ),
    Lesson(
        "low-cards",
        say("Don't cover low cards"),
        say("A card blocks nothing in a column where everything is of higher rank."),
        lambda: say("Find the move that puts a card where it blocks nothing."),
        lambda: say("It puts one more card above a two or a three."),
    ),
    Lesson(
        "space",
        say("Work towards an empty column"),
        say("Choose a short column whose cards all have somewhere to go, and clear it on purpose."),
        lambda last: say("Empty a column in three moves."),
        lambda last: say("It takes no card off the {last}.", last=last),
    ),
    Lesson(
        "buries",
        say("Ask what each move buries"),
        say("A move uses up a landing place. Name what you gain before you play it."),
        lambda place, freed, idle: say(
            "Two cards fit on the {place}. Move the one that gains something.", place=place
        ),
        lambda place, freed, idle: say(
            "It uses up the {place} only to uncover the {idle}, which cannot move.",
            place=place,
            idle=idle,
        ),
    ),
    Lesson(
        "together",
        say("Raise the foundations together"),
        say("A card that has gone home can no longer hold another. Check that you won't miss it."),
        lambda card, rider: say(
            "The {card} could go home. Find the one move that keeps the win.", card=card
        ),
        lambda card, rider: say(
            "At home, the {card} cannot hold the {rider}.", card=card, rider=rider
        ),
    ),
)
