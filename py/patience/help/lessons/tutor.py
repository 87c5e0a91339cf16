"""Lessons and puzzles on the table: the task, and what is said of the player's moves."""

from __future__ import annotations

from enum import Enum, auto

from patience.help.lessons.syllabus import LESSON, PUZZLE, Entry, Syllabus
from patience.help.part import Buttons, Part
from patience.help.prover import Prover
from patience.help.questions import Question, Task
from patience.narration.moves import describe_move
from patience.rules.likeness import likeness
from patience.rules.notation import Move
from patience.table.messages import Choice, Message
from patience.table.table import Table
from patience.words import Words, joined, say, say_as

_AGAIN = Choice(say_as("button", "Try again"), "exercise-again")
_SHOW = Choice(say_as("button", "Show me"), "hint")
_NEXT = Choice(say_as("button", "Next"), "exercise-next")
_LIST = Choice(say_as("button", "Learn"), "learn")
_PLAY_ON = Choice(say_as("button", "Play on"), "exercise-play-on")


class Stage(Enum):
    NONE = auto()  # no exercise is on show
    TASK = auto()
    DETOUR = auto()  # the moves that the lesson opened with are not all undone
    WRONG = auto()
    SOLVED = auto()


class Tutor(Part):
    """It reads all from the attempt's positions, so Undo, Redo and Restart need no rules here."""

    def __init__(self, table: Table, prover: Prover) -> None:
        self._table = table
        self._prover = prover
        self.syllabus: Syllabus | None = None  # the page fetches it when it is first wanted
        self._entry: Entry
        self._stage = Stage.NONE
        self._step = 0  # how many moves have gone as they should
        self._has_undone = False  # the whole detour, once
        self._attempt = ""
        self._shown_at = -1  # the turn at which the player asked for the answer

    def buttons(self) -> Buttons:
        buttons: Buttons = {
            "exercise-again": self._try_again,
            "exercise-next": self._go_on,
            "exercise-play-on": self._play_on,
        }
        return buttons | {"hint": self._show} if self.is_active else buttons

    @property
    def _pointed(self) -> Move | None:
        is_shown = self._stage is Stage.TASK and self._shown_at == self._table.turn
        return self._entry.exercise.answer[self._step] if is_shown else None

    @property
    def is_active(self) -> bool:
        return self._stage is not Stage.NONE

    @property
    def entry(self) -> Entry | None:
        origin, syllabus = self._table.attempt.origin, self.syllabus
        return (
            syllabus.find(origin.game, *origin.exercise) if syllabus and origin.exercise else None
        )

    def follow(self) -> None:
        table = self._table
        self._stage = Stage.NONE
        if not table.replay and (entry := self.entry):
            if table.attempt.name != self._attempt:
                self._attempt, self._has_undone = table.attempt.name, False
            self._has_undone = self._has_undone or not table.attempt.cursor
            self._entry = entry
            self._stage, self._step = self._progress()
        table.has_verdict = self._stage in (Stage.WRONG, Stage.SOLVED)
        if self._stage is Stage.SOLVED and self._entry.exercise.key not in table.player.solved:
            table.player.mark_solved(self._entry.exercise.key)

    def question(self) -> Question | None:
        question = self._why()
        return question and self._prover.knowledge.unanswered(question)

    def message(self) -> Message | None:
        if self._stage is Stage.NONE:
            return None
        if self._stage is Stage.WRONG:
            return Message(self._fault(), (_AGAIN,), "bad")
        if self._stage is Stage.SOLVED:
            return self._praise()
        entry = self._entry
        if move := self._pointed:
            text = describe_move(self._table.game, self._table.position, move)
            return Message(text, tone="hint", pointed=move)
        if entry.exercise.detour and self._stage is Stage.TASK:
            task = say("This is where the choice was made. Now go the other way.")
        elif entry.lesson:
            task = entry.lesson.task(*entry.exercise.cards)
        else:
            task = say("Just one move keeps this game winnable. Find it.")
        may_show = self._table.permissions.allows_help and not self._table.game.offers_hint
        return Message(task, (_SHOW,) if may_show else ())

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
            self._table.go_back(self._step)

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

    def _progress(self) -> tuple[Stage, int]:
        attempt, exercise = self._table.attempt, self._entry.exercise
        step = self._steps_along(exercise.answer)
        if step == len(exercise.answer):
            return Stage.SOLVED, step
        if step == attempt.cursor:
            return Stage.TASK, step
        if exercise.detour and not self._has_undone:
            step = self._steps_along(exercise.detour)
            return Stage.DETOUR if step == attempt.cursor else Stage.WRONG, step
        return Stage.WRONG, step

    def _steps_along(self, line: tuple[Move, ...]) -> int:
        """Which of two empty columns a card went to makes no difference."""
        attempt = self._table.attempt
        game, played = attempt.game, attempt.positions[: attempt.cursor + 1]
        pairs = zip(played, game.replay(played[0], line), strict=False)
        same = [likeness(game, one) == likeness(game, other) for one, other in pairs]
        return [*same, False].index(False) - 1

    def _why(self) -> Question | None:
        if self._stage is not Stage.WRONG or self._step or not self._entry.exercise.is_only_win:
            return None
        attempt = self._table.attempt
        return Question(Task.WHY, attempt.game, attempt.positions[0], (attempt.moves[0],))

    def _fault(self) -> Words:
        exercise, lesson = self._entry.exercise, self._entry.lesson
        is_trap = not self._step and any(self._steps_along((trap,)) for trap in exercise.traps)
        slip = lesson.slip(*exercise.cards) if lesson and is_trap else None
        if question := self._why():
            reason = self._prover.knowledge.answer(question)
            why = slip or (reason.words if reason else None)
            return joined(say("That move loses the game."), why)
        if exercise.detour and self._step:
            return say("The choice that mattered lies further back. Use Undo first.")
        return slip or say("That may be playable, but it is not what this lesson asks for.")

    def _praise(self) -> Message:
        entry, permissions = self._entry, self._table.permissions
        if entry.lesson:
            text = joined(say("Well done."), entry.lesson.advice)
        else:
            text = say("Solved! Every other move loses.")
        choices = () if permissions.is_locked else (_NEXT if self._next() else _LIST, _PLAY_ON)
        return Message(text, choices, "good")

    def _next(self) -> Entry | None:
        """The first after this one that is not solved."""
        syllabus, game = self.syllabus, self._table.game
        assert syllabus
        entries = [*syllabus.entries(game, LESSON), *syllabus.entries(game, PUZZLE)]
        solved, later = self._table.player.solved, entries[entries.index(self._entry) + 1 :]
        return next((entry for entry in later if entry.exercise.key not in solved), None)
