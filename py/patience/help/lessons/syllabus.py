"""Every lesson and puzzle, as data/exercises.json gives them."""

from __future__ import annotations

import json
from typing import NamedTuple

from patience.errors import PatienceError, quoted
from patience.games import GAMES, SiteGame
from patience.help.lessons import castle, klondike
from patience.help.lessons.exercise import Exercise, Lesson
from patience.play.origin import Origin
from patience.rules.layout.text import format_layout
from patience.words import Words, listed, say, say_as

KINDS = LESSON, PUZZLE = "lesson", "puzzle"  # also the parameters of an address
LESSONS = {"castle": castle.LESSONS, "klondike": klondike.LESSONS}  # by family
GRADES = (say_as("puzzle", "Easy"), say_as("puzzle", "Medium"), say_as("puzzle", "Hard"))


class Entry(NamedTuple):
    exercise: Exercise
    kind: str
    name: str  # a lesson's id, or a puzzle's number
    lesson: Lesson | None = None
    grade: Words | None = None

    @property
    def subtitle(self) -> Words | None:
        return self.lesson.title if self.lesson else self.grade

    def origin(self) -> Origin:
        """A layout, so that Undo and Restart stop at the exercise's own position."""
        game = self.exercise.game
        return Origin(
            game,
            layout=format_layout(game, self.exercise.start()),
            opening=self.exercise.detour,
            is_practice=True,
            exercise=(self.kind, self.name),
        )


class Syllabus:
    def __init__(self, text: str) -> None:
        self._entries: dict[tuple[str, str], list[Entry]] = {}
        found: dict[tuple[str, str], list[Exercise]] = {}
        for game_id, lists in json.loads(text)["games"].items():
            for kind in KINDS if game_id in GAMES else ():
                game, records = GAMES[game_id], lists.get(f"{kind}s", ())
                exercises = found.setdefault((game.family, kind), [])
                exercises += (Exercise.of(game, record) for record in records)
        for (family, kind), exercises in found.items():
            entries = _lessons(family, exercises) if kind == LESSON else _puzzles(exercises)
            self._entries[family, kind] = entries

    def entries(self, game: SiteGame, kind: str) -> list[Entry]:
        """Of any level of the game: lessons in the guide's order, puzzles from easy to hard."""
        return self._entries.get((game.family, kind), [])

    def games(self) -> list[SiteGame]:
        """One level of each game that has anything to offer."""
        firsts = (entries[0].exercise.game for entries in self._entries.values() if entries)
        return list({game.family: game for game in firsts}.values())

    def find(self, game: SiteGame, kind: str, name: str) -> Entry:
        entries = self.entries(game, kind)
        for entry in entries:
            if entry.name == name:
                return entry
        raise PatienceError(_not_found(game, kind, quoted(name), entries))


def _lessons(family: str, exercises: list[Exercise]) -> list[Entry]:
    found = {exercise.lesson: exercise for exercise in exercises}
    lessons = (lesson for lesson in LESSONS.get(family, ()) if lesson.id in found)
    return [Entry(found[lesson.id], LESSON, lesson.id, lesson) for lesson in lessons]


def _puzzles(exercises: list[Exercise]) -> list[Entry]:
    ordered = sorted(exercises, key=lambda exercise: (exercise.effort, exercise.deal))
    return [
        Entry(exercise, PUZZLE, str(index + 1), grade=GRADES[index * len(GRADES) // len(ordered)])
        for index, exercise in enumerate(ordered)
    ]


def _not_found(game: SiteGame, kind: str, name: str, entries: list[Entry]) -> Words:
    if kind == LESSON and entries:
        ids = listed(entry.name for entry in entries)
        return say("There is no lesson {name}. Lessons: {ids}.", name=name, ids=ids)
    if entries:
        return say(
            "There is no puzzle {name}: they run from 1 to {last}.", name=name, last=len(entries)
        )
    if kind == LESSON:
        return say("{game} has no lessons.", game=game.title)
    return say("{game} has no puzzles.", game=game.title)
