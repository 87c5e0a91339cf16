"""Lessons and puzzles on the table: the task, and what is said of the player's moves."""

from __future__ import annotations

from collections.abc import Callable
from enum import Enum, auto

from patience.engines.seen import as_seen, coming_up
from patience.games import SiteGame
from patience.help.claims import Claim, Instruction, telling
from patience.help.lessons.aims import Aim, Within, hindrance
from patience.help.lessons.answers import Progress, progress, steps_along, wrong_first_moves
from patience.help.lessons.remarks import Point, Remark, Scripted
from patience.help.lessons.syllabus import KINDS, LESSON, PUZZLE, Entry, Syllabus
from patience.help.part import Buttons, Part
from patience.help.principles import PRINCIPLES, Breach, broken, slip_of
from patience.help.principles.view import View
from patience.help.progress.drills import find_drill
from patience.help.prover import Prover
from patience.help.questions import Question, Task
from patience.play.origin import Origin
from patience.rules.notation import RECYCLE, STOCK_MOVES, Move
from patience.table.messages import Choice, Message, Spoken
from patience.table.table import Table
from patience.words import Words, say, say_as, say_counted

_AGAIN = Choice(say_as("button", "Try again"), "exercise-again")
_SHOW = Choice(say_as("button", "Show me"), "hint")
_NEXT = Choice(say_as("button", "Next"), "exercise-next")
_LIST = Choice(say_as("button", "Learn"), "learn")
_PLAY_ON = Choice(say_as("button", "Play on"), "exercise-play-on")
_WHY_NOT = Choice(say_as("button", "Other moves"), "exercise-others")
_ANOTHER = Choice(say_as("button", "Another"), "exercise-others")
_BACK = Choice(say_as("button", "Back to the solution"), "exercise-solution")
_NO_DRAWING = say("Leave the stock alone.")

_Said = tuple[Spoken | Words | None, ...]


class Stage(Enum):
    NONE = auto()  # no exercise is on show
    TASK = auto()
    DETOUR = auto()  # the moves that the lesson opened with are not all undone
    WRONG = auto()
    SOLVED = auto()


class Tutor(Part):
    """It reads all from the attempt's positions, so Undo, Redo and Restart need no rules here."""

    def __init__(
        self, table: Table, prover: Prover, way_back: Callable[[], tuple[Choice, ...]]
    ) -> None:
        self._table = table
        self._way_back = way_back
        self._prover = prover
        self.syllabus: Syllabus | None = None  # the page fetches it when it is first wanted
        self._entry: Entry
        self._stage = Stage.NONE
        self._progress = Progress(0, ())
        self._has_undone = False  # the whole detour, once
        self._attempt = ""
        self._shown_at = -1  # the turn at which the player asked for the answer
        self._toured = (-1, 0)  # the turn at which a wrong move was shown, and which it was

    def buttons(self) -> Buttons:
        buttons: Buttons = {
            "exercise-again": self._try_again,
            "exercise-next": self._go_on,
            "exercise-play-on": self._play_on,
            "exercise-others": self._show_another,
            "exercise-solution": self._show_solution,
        }
        return buttons | {"hint": self._show} if self.is_active else buttons

    @property
    def is_active(self) -> bool:
        return self._stage is not Stage.NONE

    @property
    def entry(self) -> Entry | None:
        origin, syllabus = self._table.attempt.origin, self.syllabus
        kind, name = origin.exercise or ("", "")
        return syllabus.find(origin.game, kind, name) if syllabus and kind in KINDS else None

    def origin_of(self, game: SiteGame, kind: str, name: str) -> Origin:
        """Of the exercise that an address names. Raises PatienceError if there is none."""
        assert self.syllabus
        if kind in KINDS:
            return self.syllabus.find(game, kind, name).origin()
        return find_drill(self._table.player, name).origin()

    def follow(self) -> None:
        table = self._table
        self._stage = Stage.NONE
        if not table.replay and (entry := self.entry):
            if table.attempt.name != self._attempt:
                self._attempt, self._has_undone = table.attempt.name, False
            self._has_undone = self._has_undone or not table.attempt.cursor
            self._entry = entry
            self._stage, self._progress = self._judge()
        table.has_verdict = self._stage in (Stage.WRONG, Stage.SOLVED)
        if self._stage is Stage.SOLVED and self._entry.exercise.key not in table.player.solved:
            table.player.mark_solved(self._entry.exercise.key)

    def question(self) -> Question | None:
        move = self._move_to_explain()
        question = move and self._why(move)
        return self._prover.knowledge.unanswered(question) if question else None

    def message(self) -> Message | None:
        # The cards that a claim names lay where it says before the move that it is about.
        return self._message()._replace(named=()) if self.is_active else None

    def _message(self) -> Message:
        if self._stage is Stage.WRONG:
            return self._touring() or telling(*self._fault(), choices=(_AGAIN,), tone="bad")
        if self._stage is Stage.SOLVED:
            return self._praise()
        table = self._table
        if self._stage is Stage.TASK and self._shown_at == table.turn:
            move = self._progress.rest[0]
            return telling(Instruction(table.game, table.position, move), tone="hint", pointed=move)
        may_show = table.permissions.allows_help and not table.game.offers_hint
        return telling(*self._task(), choices=(*[_SHOW] * may_show, *self._way_back()))

    def _task(self) -> _Said:
        exercise, lesson, (step, rest) = self._entry.exercise, self._entry.lesson, self._progress
        if exercise.aim:
            within = Within(Aim(exercise.aim), len(rest))
            return within, _NO_DRAWING if exercise.game.has_stock else None
        if not lesson:
            return (Remark(Point.ONE_WIN, rest),)
        if not exercise.is_scripted:
            gone = Remark(Point.GONE, cards=self._table.position.waste)
            return lesson.advice, gone if lesson.id == "count" else None, say("Find a good move.")
        if lesson.id == "next-pass":
            return self._way_round()
        if exercise.detour and self._stage is Stage.TASK:
            return (Remark(Point.FORK, rest + exercise.traps),)
        if step and self._stage is Stage.TASK:
            return (say_counted("Good. One move to go.", "Good. {count} moves to go.", len(rest)),)
        return (Scripted(lesson.id, exercise.cards),)

    def _way_round(self) -> _Said:
        """The task of the lesson in draw three, as far as it is still to be done."""
        exercise, attempt = self._entry.exercise, self._table.attempt
        start, position = attempt.positions[0], attempt.position
        if exercise.cards[0] in coming_up(attempt.game, position):
            return (Remark(Point.COMES_UP, cards=exercise.cards[:1]),)
        task = Scripted(exercise.lesson, exercise.cards)
        is_untouched = len(position.stock + position.waste) == len(start.stock + start.waste)
        has_circled = is_untouched and position.pass_number > start.pass_number
        return task._replace(move=RECYCLE) if has_circled else None, task

    def _show(self) -> None:
        """In place of Hint, which might peek, or choose another way than the lesson's."""
        if not self._table.permissions.allows_help:
            return
        if self._stage is Stage.WRONG:
            self._try_again()
        elif self._stage is Stage.DETOUR:
            self._table.go_back(0)
        self._table.say(None)
        self._shown_at = self._table.turn

    def _try_again(self) -> None:
        if self._stage is Stage.WRONG:
            self._table.go_back(self._progress.step)

    def _go_on(self) -> None:
        if self.is_active and (entry := self._next()):
            self._table.open_origin(entry.origin())

    def _play_on(self) -> None:
        """As a practice game, which is saved."""
        if self._stage is Stage.SOLVED:
            table = self._table
            attempt = table.player.attempt_at(table.attempt.origin.continued(table.attempt.played))
            attempt.is_after_lesson = True
            table.switch_to(lambda: attempt)
            table.save()

    def _show_another(self) -> None:
        """Plays each wrong first move of a solved puzzle in turn."""
        turn, number = self._toured
        number = number + 1 if turn == self._table.turn else 0
        moves = self._wrong_moves() if self._stage is Stage.SOLVED or number else []
        if number < len(moves):
            self._table.go_back(0)
            self._table.play([moves[number]])
            self._toured = self._table.turn, number

    def _show_solution(self) -> None:
        if self._toured[0] == self._table.turn:
            self._table.go_back(0)
            self._table.play(self._entry.exercise.answer)

    def _touring(self) -> Message | None:
        turn, number = self._toured
        if turn != self._table.turn:
            return None
        move, count = self._table.attempt.moves[0], len(self._wrong_moves())
        choices = (_ANOTHER, _BACK) if number + 1 < count else (_BACK,)
        return telling(self._suppose(move), *self._fault(), choices=choices, tone="bad")

    def _judge(self) -> tuple[Stage, Progress]:
        attempt, exercise = self._table.attempt, self._entry.exercise
        played = attempt.positions[: attempt.cursor + 1]
        made = progress(exercise, played)
        if not made.rest:
            return Stage.SOLVED, made
        if made.step == attempt.cursor:
            return Stage.TASK, made
        if exercise.detour and not self._has_undone:
            made = made._replace(step=steps_along(attempt.game, played, exercise.detour))
            return Stage.DETOUR if made.step == attempt.cursor else Stage.WRONG, made
        return Stage.WRONG, made

    def _wrong_moves(self) -> list[Move]:
        """Of a puzzle, unless the embed allows no help."""
        if self._entry.kind != PUZZLE or not self._table.permissions.allows_help:
            return []
        return wrong_first_moves(self._entry.exercise, self._table.attempt.positions[0])

    def _move_to_explain(self) -> Move | None:
        """The first move that was played if it is wrong, or the one that a solution avoided."""
        if self._stage is Stage.SOLVED:
            return next(iter(self._wrong_moves()), None)
        is_wrong = self._stage is Stage.WRONG and not self._progress.step
        return self._table.attempt.moves[0] if is_wrong else None

    def _why(self, move: Move) -> Question | None:
        attempt = self._table.attempt
        question = Question(Task.WHY, attempt.game, attempt.positions[0], (move,))
        return question if self._entry.exercise.is_only_win else None

    def _reason(self, move: Move) -> Claim | Remark | None:
        """Why a puzzle's first move fails, once that is known."""
        exercise, start = self._entry.exercise, self._table.attempt.positions[0]
        if question := self._why(move):
            found = self._prover.knowledge.answer(question)
            return found.cost if found else None
        return hindrance(exercise, start, move, exercise.answer)

    def _fault(self) -> _Said:
        attempt, exercise, (step, rest) = self._table.attempt, self._entry.exercise, self._progress
        move, position = attempt.moves[step], attempt.positions[step]
        if exercise.aim:
            if move in STOCK_MOVES:
                return (_NO_DRAWING,)
            return Remark(Point.TOO_FEW, (move,)), hindrance(exercise, position, move, rest)
        slip = None if step else self._slip(move)
        if exercise.is_only_win and not step:
            return Remark(Point.LOSES, (move,)), slip or self._reason(move)
        if exercise.detour and step:
            return (Remark(Point.FURTHER_BACK, exercise.answer + exercise.traps),)
        return (slip or say("That may be playable, but it is not what this lesson asks for."),)

    def _slip(self, move: Move) -> Scripted | Breach | None:
        """How a lesson's first move goes against its advice, or else against other advice."""
        exercise, (start, after, *_) = self._entry.exercise, self._table.attempt.positions
        game = exercise.game
        if exercise.is_scripted:
            is_trap = any(steps_along(game, (start, after), (trap,)) for trap in exercise.traps)
            return Scripted(exercise.lesson, exercise.cards, move) if is_trap else None
        if not exercise.lesson:
            return None
        seen, principle = as_seen(game, [start]), PRINCIPLES[exercise.lesson]
        slip = slip_of(principle, View(game, seen, game.moves(seen)), move)
        return Breach(principle, *slip, move) if slip else broken(game, seen, move)

    def _suppose(self, move: Move) -> Remark:
        card = self._table.attempt.positions[0].cards_at(move.source)[-move.size]
        return Remark(Point.SUPPOSE, (move,), (card,))

    def _praise(self) -> Message:
        entry, wrong = self._entry, self._wrong_moves()
        exercise = entry.exercise
        said: _Said
        if entry.lesson:
            said = say("Well done."), entry.lesson.advice if exercise.is_scripted else None
        else:
            solved = say("Solved!") if exercise.aim else Remark(Point.REST_LOSE, exercise.answer)
            reason = self._reason(wrong[0]) if wrong else None
            said = solved, reason and self._suppose(wrong[0]), reason
        choices: tuple[Choice, ...] = (_WHY_NOT,) if wrong else ()
        if not self._table.permissions.is_locked:
            choices = _NEXT if self._next() else _LIST, *choices, *(self._way_back() or (_PLAY_ON,))
        return telling(*said, choices=choices, tone="good")

    def _next(self) -> Entry | None:
        """The first after this one that is not solved."""
        syllabus, game = self.syllabus, self._table.game
        assert syllabus
        entries = [*syllabus.entries(game, LESSON), *syllabus.entries(game, PUZZLE)]
        solved, later = self._table.player.solved, entries[entries.index(self._entry) + 1 :]
        return next((entry for entry in later if entry.exercise.key not in solved), None)
