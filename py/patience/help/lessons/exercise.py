"""A lesson's words, and the position and answer of a lesson or a puzzle."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from patience.games import Position, SiteGame
from patience.help.claims import Line
from patience.rules.cards import Cards, parse_card
from patience.rules.notation import format_moves, parse_moves
from patience.words import Words


class Lesson(NamedTuple):
    """`task` and `slip` are given the exercise's cards, in order."""

    id: str  # a guide's strategy section names it as its `lesson`
    title: Words
    advice: Words
    task: Callable[..., Words]
    slip: Callable[..., Words]  # what is wrong with one of the exercise's traps


_LINES = ("moves", "answer", "traps", "detour")


class Exercise(NamedTuple):
    game: SiteGame
    deal: int
    moves: Line  # from the deal to the position
    answer: Line
    lesson: str = ""  # its id; none for a puzzle
    traps: Line = ()  # first moves that go against the lesson's advice
    detour: Line = ()  # already played when the lesson opens, and to be undone
    cards: Cards = ()  # those that the lesson's sentences name
    effort: int = 0  # how hard a puzzle's wrong choices are to rule out

    def start(self) -> Position:
        return self.game.replay(self.game.deal(self.deal), self.moves)[-1]

    @property
    def is_only_win(self) -> bool:
        """Is every other first choice proved to lose? That is asked only where no card hides."""
        return not (self.game.hides_cards or self.game.has_stock)

    @property
    def key(self) -> str:
        """Its name in the player's progress, which outlasts a change to the puzzles' order."""
        return f"{self.game.family}/{self.lesson or self.deal}"

    def record(self) -> dict[str, object]:
        fields: dict[str, object] = {"deal": self.deal, "lesson": self.lesson}
        fields |= {name: format_moves(getattr(self, name)) for name in _LINES}
        fields |= {"cards": " ".join(map(str, self.cards)), "effort": self.effort}
        return {name: value for name, value in fields.items() if value}

    @classmethod
    def of(cls, game: SiteGame, record: dict[str, Any]) -> Exercise:
        moves, answer, traps, detour = (tuple(parse_moves(record.get(n, ""))) for n in _LINES)
        cards = tuple(map(parse_card, record.get("cards", "").split()))
        lesson, effort = record.get("lesson", ""), record.get("effort", 0)
        return cls(game, record["deal"], moves, answer, lesson, traps, detour, cards, effort)
