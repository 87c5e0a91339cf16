"""Learn: the lessons and puzzles, and which are solved."""

from __future__ import annotations

from itertools import groupby

from patience.dealer import Dealer
from patience.dealer.navigation import NO_SYLLABUS
from patience.games import SiteGame, get_game
from patience.help.lessons.syllabus import LESSON, PUZZLE, Entry, Syllabus
from patience.ui.dialogs.controls import button
from patience.ui.dialogs.sheet import Sheet
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Element, h, icon, in_background
from patience.ui.platform.exercises import fetch_syllabus
from patience.words import Words, say, say_as, verbatim


class LearnDialog:
    def __init__(self, dealer: Dealer, sheet: Sheet, actions: Actions) -> None:
        self._dealer = dealer
        self._sheet = sheet
        self._solved: frozenset[str] = frozenset()
        actions.add("learn", self._open)
        actions.add_with_value("open-exercise", self._open_exercise)

    def _open(self) -> None:
        if syllabus := self._dealer.syllabus:
            self._list(syllabus)
        else:
            self._show(h("p", say("Loading…"), role="status"))
            in_background(self._fetch())

    async def _fetch(self) -> None:
        await fetch_syllabus(self._dealer)
        if not (self._sheet.is_open and self._sheet.kind == "learn"):
            return
        if syllabus := self._dealer.syllabus:
            self._list(syllabus)
        else:
            retry = button(say_as("button", "Retry"), "learn", kind="button.primary")
            self._show(h("p", NO_SYLLABUS, role="alert"), h("div.buttons", retry))

    def _show(self, *content: Element | None) -> None:
        self._sheet.show("learn", say("Learn"), *content)

    def _list(self, syllabus: Syllabus) -> None:
        self._solved, origin = self._dealer.player.solved, self._dealer.attempt.origin
        games = sorted(syllabus.games(), key=lambda game: game.family != origin.game.family)
        back = button(say("Back to my game"), "close-then", "carry-on", picture="hand")
        self._show(
            h("p.note", say("These are practice: your own games and records stay as they are.")),
            h("div.buttons", back) if origin.exercise else None,
            *(element for game in games for element in self._section(syllabus, game)),
        )

    def _section(self, syllabus: Syllabus, game: SiteGame) -> list[Element]:
        section = []
        if lessons := syllabus.entries(game, LESSON):
            heading = self._heading("h3", say("{game}: lessons", game=game.title), lessons)
            section += [heading, h("div.rows", *map(self._lesson, lessons))]
        if puzzles := syllabus.entries(game, PUZZLE):
            section += [
                self._heading("h3", say("{game}: puzzles", game=game.title), puzzles),
                h("p.note", say("In each, just one move keeps the game winnable.")),
            ]
            if first := next((it for it in puzzles if not self._is_solved(it)), None):
                label = say("Play puzzle {number}", number=first.name)
                play = button(label, "open-exercise", _value(first), kind="button.primary")
                section.append(h("div.buttons", play))
            grades = groupby(puzzles, key=lambda entry: entry.grade)
            section += [self._grade(grade, list(entries)) for grade, entries in grades if grade]
        return section

    def _heading(self, tag: str, title: Words, entries: list[Entry]) -> Element:
        done = sum(map(self._is_solved, entries))
        progress = say("{done} of {all} solved", done=done, all=len(entries))
        return h(f"{tag}.progress", h("span", title), " ", h("small", progress))

    def _lesson(self, entry: Entry) -> Element:
        assert entry.lesson
        is_solved = self._is_solved(entry)
        mark = h("span.unseen", say_as("exercise", "Solved")) if is_solved else None
        return h(
            "button.row",
            icon("check" if is_solved else "play"),
            h("span", entry.lesson.title, h("small", entry.lesson.advice), mark),
            type="button",
            data_action="open-exercise",
            data_value=_value(entry),
        )

    def _grade(self, grade: Words, entries: list[Entry]) -> Element:
        puzzles = h("div.puzzles", *map(self._puzzle, entries))
        return h("details", self._heading("summary", grade, entries), puzzles)

    def _puzzle(self, entry: Entry) -> Element:
        if self._is_solved(entry):
            label, picture = say("Puzzle {number}, solved", number=entry.name), "check"
        else:
            label, picture = say("Puzzle {number}", number=entry.name), ""
        return button(
            verbatim(entry.name),
            "open-exercise",
            _value(entry),
            picture=picture,
            kind="solved" if picture else "unsolved",
            aria_label=label,
        )

    def _is_solved(self, entry: Entry) -> bool:
        return entry.exercise.key in self._solved

    def _open_exercise(self, value: str) -> None:
        game, kind, name = value.split()
        assert self._dealer.syllabus
        self._sheet.close()
        self._dealer.open_origin(self._dealer.syllabus.find(get_game(game), kind, name).origin())


def _value(entry: Entry) -> str:
    return f"{entry.exercise.game.id} {entry.kind} {entry.name}"
