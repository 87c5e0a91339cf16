"""Every lesson and puzzle, as data/exercises.json gives them."""

from __future__ import annotations

import json
from typing import NamedTuple

from patience.errors import PatienceError, quoted
from patience.games import GAMES, SiteGame
from patience.help.lessons.exercise import Exercise
from patience.help.lessons.lesson import LESSONS, Lesson
from patience.help.principles import principles_of
from patience.play.origin import Origin
from patience.rules.layout.text import format_layout
from patience.words import Words, listed, say, say_as

KINDS = LESSON, PUZZLE = "lesson", "puzzle"  # also the parameters of an address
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
        listings = {
            GAMES[name]: lists for name, lists in json.loads(text)["games"].items() if name in GAMES
        }
        self._lessons = [
            Entry(Exercise.of(game, it), LESSON, it["lesson"], LESSONS[it["lesson"]])
            for game, lists in listings.items()
            for it in lists.get("lessons", ())
        ]
        puzzles: dict[str, list[Exercise]] = {}
        for game, lists in listings.items():
            found = puzzles.setdefault(game.family, [])
            found += (Exercise.of(game, record) for record in lists.get("puzzles", ()))
        self._puzzles = {family: _numbered(found) for family, found in puzzles.items()}

    def entries(self, game: SiteGame, kind: str) -> list[Entry]:
        """Of any level of the game: its principles' lessons first; puzzles from easy to hard."""
        if kind == PUZZLE:
            return self._puzzles.get(game.family, [])
        kin = (it for it in self._lessons if it.exercise.game.family == game.family)
        # House rules may share a family's deal and little else.
        of_family = (
            it.name for it in kin if game.is_shipped or it.exercise.game.rules == game.rules
        )
        names = dict.fromkeys([*(principle.id for principle in principles_of(game)), *of_family])
        return [entry for name in names if (entry := self.lesson(game, name))]

    def lesson(self, game: SiteGame, name: str) -> Entry | None:
        """The nearest to the game, which may have to borrow it from a relative."""

        def nearness(entry: Entry) -> tuple[bool, ...]:
            other = entry.exercise.game
            is_kin, is_alike = (
                other.family == game.family,
                principles_of(other) == principles_of(game),
            )
            return is_kin, is_kin and entry.exercise.is_scripted, other is game, is_alike

        entry = max((it for it in self._lessons if it.name == name), key=nearness, default=None)
        if entry and entry.exercise.game.family != game.family:
            return self.lesson(entry.exercise.game, name)  # the one that its own address opens
        return entry

    def find(self, game: SiteGame, kind: str, name: str) -> Entry:
        entries = self.entries(game, kind)
        for entry in entries:
            if entry.name == name:
                return entry
        raise PatienceError(_not_found(game, kind, quoted(name), entries))


def _numbered(puzzles: list[Exercise]) -> list[Entry]:
    ordered = sorted(puzzles, key=lambda exercise: (exercise.effort, exercise.deal))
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
