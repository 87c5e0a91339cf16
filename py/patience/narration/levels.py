"""What a game's level means."""

from __future__ import annotations

from patience.games import SiteGame
from patience.words import Words, joined, listed, say_as, say_counted, verbatim


def level_rules(game: SiteGame) -> Words | None:
    """Such as "Draw 3, three passes". None where the level's name says it all."""
    if not (game.level and game.draw_size):
        return None
    rules = [say_as("rule of a level", "Draw {number}", number=game.draw_size)]
    if game.pass_limit == 3:
        rules.append(say_as("rule of a level", "three passes"))
    elif game.pass_limit:
        rules.append(say_counted("{count} pass", "{count} passes", game.pass_limit))
    return listed(rules)


def describe_level(game: SiteGame) -> Words:
    """Such as "Hard: Draw 3, three passes"."""
    if rules := level_rules(game):
        return say_as("level and its rules", "{level}: {rules}", level=game.level, rules=rules)
    return verbatim(game.level)


def full_name(game: SiteGame) -> Words:
    """Such as "Klondike, Easy · Draw 1"."""
    return joined(game.words, level_rules(game), between=" · ")
