"""Goes through the deals in order, and keeps what it finds, so that it can be stopped at will."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from patience.games import GAMES, SiteGame
from patience.help.lessons.exercise import Exercise
from patience.help.principles import principles_of
from patience.screening.exercises import castle, klondike
from patience.screening.exercises.patterns import lesson_in
from patience.screening.exercises.principled import principled_lesson_in
from patience.screening.exercises.puzzles import puzzle_in
from patience.screening.files import write_atomically

# Far above the winnable list, so that no exercise gives away a deal that a player is dealt.
FIRST_DEAL = {"puzzles": 1_000_001, "lessons": 2_000_001}
PATTERNS = klondike.PATTERNS | castle.PATTERNS
_SAVED_EVERY = 20  # deals


class Finder:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._games = json.loads(path.read_bytes())["games"] if path.exists() else {}

    def found(self, game: SiteGame, kind: str) -> list[Exercise]:
        return [Exercise.of(game, record) for record in self._games.get(game.id, {}).get(kind, [])]

    def find_puzzles(self, game: SiteGame, count: int) -> Iterator[Exercise]:
        """Progress is kept by deal, so no two levels of a game share one."""
        levels = (other for other in GAMES.values() if other.family == game.family)
        taken = {puzzle.deal for level in levels for puzzle in self.found(level, "puzzles")}
        return self._search(
            game, "puzzles", count, lambda deal: None if deal in taken else puzzle_in(game, deal)
        )

    def find_lessons(self, game: SiteGame) -> Iterator[Exercise]:
        """One for each of its patterns, and for each of its other principles."""
        patterns = PATTERNS.get(game.id, {})
        names = dict.fromkeys([*patterns, *(principle.id for principle in principles_of(game))])

        def look(deal: int) -> Exercise | None:
            done = {lesson.lesson for lesson in self.found(game, "lessons")}
            missing = [name for name in names if name not in done]
            if scripted := {name: patterns[name] for name in missing if name in patterns}:
                return lesson_in(game, deal, scripted)
            return principled_lesson_in(game, deal, missing)

        return self._search(game, "lessons", len(names), look)

    def _search(
        self, game: SiteGame, kind: str, count: int, look: Callable[[int], Exercise | None]
    ) -> Iterator[Exercise]:
        entry = self._games.setdefault(game.id, {})
        records, reached = entry.setdefault(kind, []), entry.setdefault("next", {})
        while len(records) < count:
            deal = reached.get(kind, FIRST_DEAL[kind])
            exercise = look(deal)
            reached[kind] = deal + 1
            if exercise:
                records.append(exercise.record())
            if exercise or not deal % _SAVED_EVERY:
                self._save()
            if exercise:
                yield exercise

    def _save(self) -> None:
        text = json.dumps({"version": 1, "games": self._games}, separators=(",", ":"))
        write_atomically(self._path, f"{text}\n".encode())
