"""A level, which is a set of rules, and a rating, which is of one shuffle under them."""

from __future__ import annotations

from patience.games import SiteGame
from patience.words import Words, listed, say_as, say_counted, verbatim

SHUFFLE_NAMES = {
    1: say_as("rating", "Gentle shuffle"),
    2: say_as("rating", "Tricky shuffle"),
    3: say_as("rating", "Tough shuffle"),
}


def describe_level(game: SiteGame) -> Words:
    """Such as "Hard: draw 3, three passes, no hints"."""
    rules = []
    if game.draw_size:
        rules.append(say_as("rule of a level", "draw {number}", number=game.draw_size))
    if game.pass_limit == 3:
        rules.append(say_as("rule of a level", "three passes"))
    elif game.pass_limit:
        rules.append(say_counted("{count} pass", "{count} passes", game.pass_limit))
    if not game.offers_hint:
        rules.append(say_as("rule of a level", "no hints"))
    if not rules:
        return verbatim(game.level)
    return say_as("level and its rules", "{level}: {rules}", level=game.level, rules=listed(rules))
