"""The position and the answers of a lesson or a puzzle, as data/exercises.json holds them."""

from __future__ import annotations

from typing import Any, NamedTuple

from patience.games import SiteGame
from patience.help.claims import Line
from patience.rules.cards import Cards, parse_card
from patience.rules.notation import format_moves, parse_moves
from patience.rules.position import Position

_LINES = ("moves", "answer", "traps", "detour")


class Exercise(NamedTuple):
    game: SiteGame
    deal: int
    moves: Line  # from the deal to the position
    answer: Line
    lesson: str = ""  # its id; none for a puzzle
    traps: Line = ()  # first moves that go against a scripted lesson's advice
    detour: Line = ()  # already played when the lesson opens, and to be undone
    cards: Cards = ()  # those that a scripted lesson's sentences name
    effort: int = 0  # how hard a puzzle's wrong choices are to rule out
    others: tuple[Line, ...] = ()  # answers that are as good
    aim: str = ""  # of a puzzle that asks for something in so many moves

    def start(self) -> Position:
        return self.game.replay(self.game.deal(self.deal), self.moves)[-1]

    @property
    def answers(self) -> tuple[Line, ...]:
        return self.answer, *self.others

    @property
    def is_scripted(self) -> bool:
        """Is it a lesson with a task of its own, which was found by its own pattern?"""
        return bool(self.traps or self.cards)

    @property
    def is_only_win(self) -> bool:
        """Is every other first choice proved to lose? That is asked only where no card hides."""
        is_open = not self.game.has_unseen_cards
        return is_open and (self.is_scripted if self.lesson else not self.aim)

    @property
    def key(self) -> str:
        """Its name in the player's progress, which outlasts a change to the puzzles' order."""
        return f"{self.game.family}/{self.lesson or self.deal}"

    def record(self) -> dict[str, object]:
        fields: dict[str, object] = {"deal": self.deal, "lesson": self.lesson}
        fields |= {name: format_moves(getattr(self, name)) for name in _LINES}
        fields |= {"cards": " ".join(map(str, self.cards)), "effort": self.effort}
        fields |= {"others": list(map(format_moves, self.others)), "aim": self.aim}
        return {name: value for name, value in fields.items() if value}

    @classmethod
    def of(cls, game: SiteGame, record: dict[str, Any]) -> Exercise:
        moves, answer, traps, detour = (tuple(parse_moves(record.get(n, ""))) for n in _LINES)
        cards = tuple(map(parse_card, record.get("cards", "").split()))
        lesson, effort = record.get("lesson", ""), record.get("effort", 0)
        others = tuple(tuple(parse_moves(line)) for line in record.get("others", ()))
        parts = moves, answer, lesson, traps, detour, cards, effort, others, record.get("aim", "")
        return cls(game, record["deal"], *parts)
