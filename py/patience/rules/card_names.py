"""What cards, ranks and suits are called. Each rank has its own text, for its own grammar."""

from collections.abc import Callable

from patience.words import Words, say_as

SUIT_NAMES = (
    say_as("suit", "clubs"),
    say_as("suit", "diamonds"),
    say_as("suit", "hearts"),
    say_as("suit", "spades"),
)
CARD_NAMES: tuple[Callable[[Words], Words], ...] = (
    lambda suit: say_as("card", "ace of {suit}", suit=suit),
    lambda suit: say_as("card", "2 of {suit}", suit=suit),
    lambda suit: say_as("card", "3 of {suit}", suit=suit),
    lambda suit: say_as("card", "4 of {suit}", suit=suit),
    lambda suit: say_as("card", "5 of {suit}", suit=suit),
    lambda suit: say_as("card", "6 of {suit}", suit=suit),
    lambda suit: say_as("card", "7 of {suit}", suit=suit),
    lambda suit: say_as("card", "8 of {suit}", suit=suit),
    lambda suit: say_as("card", "9 of {suit}", suit=suit),
    lambda suit: say_as("card", "10 of {suit}", suit=suit),
    lambda suit: say_as("card", "jack of {suit}", suit=suit),
    lambda suit: say_as("card", "queen of {suit}", suit=suit),
    lambda suit: say_as("card", "king of {suit}", suit=suit),
)
UNSEEN_CARD = say_as("card", "unseen card")
RANK_NAMES = (
    say_as("rank", "ace"),
    say_as("rank", "2"),
    say_as("rank", "3"),
    say_as("rank", "4"),
    say_as("rank", "5"),
    say_as("rank", "6"),
    say_as("rank", "7"),
    say_as("rank", "8"),
    say_as("rank", "9"),
    say_as("rank", "10"),
    say_as("rank", "jack"),
    say_as("rank", "queen"),
    say_as("rank", "king"),
)
ANY_OF_RANK = (
    say_as("any card of a rank", "an ace"),
    say_as("any card of a rank", "a 2"),
    say_as("any card of a rank", "a 3"),
    say_as("any card of a rank", "a 4"),
    say_as("any card of a rank", "a 5"),
    say_as("any card of a rank", "a 6"),
    say_as("any card of a rank", "a 7"),
    say_as("any card of a rank", "an 8"),
    say_as("any card of a rank", "a 9"),
    say_as("any card of a rank", "a 10"),
    say_as("any card of a rank", "a jack"),
    say_as("any card of a rank", "a queen"),
    say_as("any card of a rank", "a king"),
)
