"""Learn: one game's lessons and puzzles at a time, and which are solved."""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from patience.dealer import Dealer
from patience.dealer.navigation import NO_SYLLABUS
from patience.games import GAMES, SiteGame, get_game
from patience.help.lessons.syllabus import LESSON, PUZZLE, Entry, Syllabus
from patience.help.principles import principles_of
from patience.help.progress.drills import due_drills
from patience.ui.dialogs.controls import button, field
from patience.ui.dialogs.progress import count_due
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
        self._game: SiteGame | None = None  # the one on show
        actions.add("learn", self._open)
        actions.add_with_value("learn-game", self._choose_game)
        actions.add_with_value("lesson", self._open_lesson)
        actions.add_with_value("open-exercise", self._open_exercise)

    def _open(self) -> None:
        if not (self._game and self._is_on_show):
            self._game = self._dealer.attempt.game
        self._with_syllabus(self._list)

    def _open_lesson(self, value: str) -> None:
        """A principle's id, and a game's if not the table's. A small site may have no lesson."""
        name, _, game_id = value.partition(" ")
        game = self._game = GAMES.get(game_id, self._dealer.attempt.game)

        def open_it(syllabus: Syllabus) -> None:
            if entry := syllabus.lesson(game, name):
                self._open_entry(entry)
            else:
                self._list(syllabus)

        self._with_syllabus(open_it)

    def _with_syllabus(self, use: Callable[[Syllabus], None]) -> None:
        if syllabus := self._dealer.syllabus:
            use(syllabus)
        else:
            self._show(h("p", say("Loading…"), role="status"))
            in_background(self._fetch(use))

    async def _fetch(self, use: Callable[[Syllabus], None]) -> None:
        await fetch_syllabus(self._dealer)
        if not self._is_on_show:
            return
        if syllabus := self._dealer.syllabus:
            use(syllabus)
        else:
            retry = button(say_as("button", "Retry"), "learn", kind="button.primary")
            self._show(h("p", NO_SYLLABUS, role="alert"), h("div.buttons", retry))

    @property
    def _is_on_show(self) -> bool:
        return self._sheet.is_open and self._sheet.kind == "learn"

    def _show(self, *content: Element | None, focus: str = "") -> None:
        self._sheet.show("learn", say("Learn"), *content, focus=focus)

    def _games(self) -> dict[str, SiteGame]:
        """One level of each game, by id: for the game on the table, its own."""
        own = self._dealer.attempt.game
        firsts = {game.family: game for game in reversed(GAMES.values())}
        games = [game for game in GAMES.values() if firsts[game.family] is game]
        if own.id not in GAMES:
            return {game.id: game for game in (own, *games)}
        return {it.id: it for it in (own if it.family == own.family else it for it in games)}

    def _choose_game(self, game_id: str) -> None:
        self._game = self._games()[game_id]
        self._with_syllabus(lambda syllabus: self._list(syllabus, focus="learn-game"))

    def _list(self, syllabus: Syllabus, focus: str = "") -> None:
        game, games = self._game, self._games()
        assert game
        self._solved, origin = self._dealer.player.solved, self._dealer.attempt.origin
        back = button(say("Back to my game"), "close-then", "carry-on", picture="hand")
        chosen = max(games.values(), key=lambda it: (it is game, it.family == game.family))
        options = (
            h("option", it.title, value=it.id, selected=it is chosen) for it in games.values()
        )
        select = h("select", *options, id="learn-game", data_change="learn-game")
        self._show(
            h("div.buttons", back) if origin.exercise else None,
            self._own_games(),
            field(say_as("field", "Game"), select) if len(games) > 1 else None,
            *self._lessons(syllabus, game),
            *self._puzzles(syllabus.entries(game, PUZZLE)),
            h("p.note", say("These are practice: your own games and records stay as they are.")),
            focus=focus,
        )

    def _own_games(self) -> Element | None:
        """The ways to learn from the player's own games, which an embed without help lacks."""
        if not self._dealer.permissions.allows_help:
            return None
        progress = say("Progress"), say("How sound your decisions are, and what costs you most")
        rows = [_row("stats", *progress, "progress")]
        if due := due_drills(self._dealer.player):
            first = min(due, key=lambda drill: drill.game is not self._dealer.attempt.game)
            rows.insert(
                0, _row("review", say("Your mistakes"), count_due(len(due)), "drill", first.name)
            )
        return h("div.rows", *rows)

    def _lessons(self, syllabus: Syllabus, game: SiteGame) -> list[Element]:
        """A principle that has no lesson on this site is still told."""
        lessons = syllabus.entries(game, LESSON)
        rows = [*map(self._lesson, lessons)] + [
            h("p.row", icon("hint"), h("span", principle.title, h("small", principle.advice)))
            for principle in principles_of(game)
            if not syllabus.lesson(game, principle.id)
        ]
        heading = [self._heading("h3", say("Lessons"), lessons)] if lessons else []
        return [*heading, h("div.rows", *rows) if rows else h("p", game.how_to)]

    def _puzzles(self, puzzles: list[Entry]) -> list[Element]:
        section = [self._heading("h3", say("Puzzles"), puzzles)] if puzzles else []
        if first := next((it for it in puzzles if not self._is_solved(it)), None):
            label = say("Play puzzle {number}", number=first.name)
            play = button(label, "open-exercise", _value(first), kind="button.primary")
            section.append(h("div.buttons", play))
        grades = groupby(puzzles, key=lambda entry: entry.grade)
        return section + [self._grade(grade, list(entries)) for grade, entries in grades if grade]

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
        self._open_entry(self._dealer.syllabus.find(get_game(game), kind, name))

    def _open_entry(self, entry: Entry) -> None:
        self._sheet.close()
        self._dealer.open_origin(entry.origin())


def _row(picture: str, title: Words, note: Words, action: str, value: str | None = None) -> Element:
    words = h("span", title, h("small", note))
    return h(
        "button.row", icon(picture), words, type="button", data_action=action, data_value=value
    )


def _value(entry: Entry) -> str:
    return f"{entry.exercise.game.id} {entry.kind} {entry.name}"
