"""Lessons and puzzles on the table: the task, and what is said of the player's moves."""

from __future__ import annotations

from enum import Enum, auto

from patience.engines.seen import as_seen
from patience.games import SiteGame
from patience.help.lessons.aims import NO_DRAWING, Aim, hindrance
from patience.help.lessons.answers import Progress, progress, steps_along, wrong_first_moves
from patience.help.lessons.lesson import SCRIPTS
from patience.help.lessons.syllabus import KINDS, LESSON, PUZZLE, Entry, Syllabus
from patience.help.part import Buttons, Part
from patience.help.principles import PRINCIPLES, broken, slip_of
from patience.help.principles.view import View
from patience.help.progress.drills import find_drill
from patience.help.prover import Prover
from patience.help.questions import Question, Task
from patience.narration.moves import describe_move
from patience.play.origin import Origin
from patience.rules.notation import STOCK_MOVES, Move
from patience.rules.pile_names import pile_name
from patience.table.messages import Choice, Message
from patience.table.table import Table
from patience.words import Words, joined, listed, say, say_as

_AGAIN = Choice(say_as("button", "Try again"), "exercise-again")
_SHOW = Choice(say_as("button", "Show me"), "hint")
_NEXT = Choice(say_as("button", "Next"), "exercise-next")
_LIST = Choice(say_as("button", "Learn"), "learn")
_PLAY_ON = Choice(say_as("button", "Play on"), "exercise-play-on")
_WHY_NOT = Choice(say_as("button", "Other moves"), "exercise-others")
_ANOTHER = Choice(say_as("button", "Another"), "exercise-others")
_BACK = Choice(say_as("button", "Back to the solution"), "exercise-solution")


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
        if self._stage is Stage.NONE:
            return None
        if self._stage is Stage.WRONG:
            return self._touring() or Message(self._fault(), (_AGAIN,), "bad")
        if self._stage is Stage.SOLVED:
            return self._praise()
        table = self._table
        if self._stage is Stage.TASK and self._shown_at == table.turn:
            move = self._progress.rest[0]
            text = describe_move(table.game, table.position, move)
            return Message(text, tone="hint", pointed=move)
        may_show = table.permissions.allows_help and not table.game.offers_hint
        return Message(self._task(), (_SHOW,) if may_show else ())

    def _task(self) -> Words:
        exercise, lesson = self._entry.exercise, self._entry.lesson
        start, position = self._table.attempt.positions[0], self._table.position
        if exercise.aim:
            return Aim(exercise.aim).task(exercise.game, len(self._progress.rest))
        if not lesson:
            return say("Just one move keeps this game winnable. Find it.")
        if not exercise.is_scripted:
            ranks = listed(str(card.rank) for card in start.waste)
            gone = say("Gone so far: {ranks}.", ranks=ranks) if lesson.id == "count" else None
            return joined(lesson.advice, gone, say("Find a good move."))
        if exercise.detour and self._stage is Stage.TASK:
            return say("This is where the choice was made. Now go the other way.")
        script = SCRIPTS[lesson.id]
        is_untouched = len(position.stock + position.waste) == len(start.stock + start.waste)
        has_circled = is_untouched and position.pass_number > start.pass_number
        slip = script.slip(*exercise.cards) if has_circled else None
        return joined(slip, script.task(*exercise.cards))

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
        text = joined(self._suppose(move), self._fault())
        return Message(text, (_ANOTHER, _BACK) if number + 1 < count else (_BACK,), "bad")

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

    def _reason(self, move: Move) -> Words | None:
        """Why a puzzle's first move fails, once that is known."""
        exercise, start = self._entry.exercise, self._table.attempt.positions[0]
        if question := self._why(move):
            found = self._prover.knowledge.answer(question)
            return found.words if found else None
        return hindrance(exercise.game, start, move, exercise.answer)

    def _fault(self) -> Words:
        attempt, exercise, (step, rest) = self._table.attempt, self._entry.exercise, self._progress
        game, move, position = attempt.game, attempt.moves[step], attempt.positions[step]
        if exercise.aim:
            if move in STOCK_MOVES:
                return NO_DRAWING
            return joined(say("That leaves too few moves."), hindrance(game, position, move, rest))
        slip = None if step else self._slip(move)
        if exercise.is_only_win and not step:
            return joined(say("That move loses the game."), slip or self._reason(move))
        if exercise.detour and step:
            return say("The choice that mattered lies further back. Use Undo first.")
        return slip or say("That may be playable, but it is not what this lesson asks for.")

    def _slip(self, move: Move) -> Words | None:
        """How a lesson's first move goes against its advice, or else against other advice."""
        exercise, (start, after, *_) = self._entry.exercise, self._table.attempt.positions
        game = exercise.game
        if exercise.is_scripted:
            is_trap = any(steps_along(game, (start, after), (trap,)) for trap in exercise.traps)
            return SCRIPTS[exercise.lesson].slip(*exercise.cards) if is_trap else None
        if not exercise.lesson:
            return None
        seen = as_seen(game, [start])
        view = View(game, seen, game.moves(seen))
        slip = slip_of(PRINCIPLES[exercise.lesson], view, move) or broken(game, seen, move)
        return slip.words if slip else None

    def _suppose(self, move: Move) -> Words:
        card = self._table.attempt.positions[0].cards_at(move.source)[-move.size]
        return say("Suppose the {card} goes to {target}.", card=card, target=pile_name(move.target))

    def _praise(self) -> Message:
        entry, wrong = self._entry, self._wrong_moves()
        if entry.lesson:
            advice = entry.lesson.advice if entry.exercise.is_scripted else None
            text = joined(say("Well done."), advice)
        else:
            solved = (
                say("Solved!") if entry.exercise.aim else say("Solved! Every other move loses.")
            )
            reason = self._reason(wrong[0]) if wrong else None
            text = joined(solved, reason and self._suppose(wrong[0]), reason)
        choices = (_WHY_NOT,) if wrong else ()
        if self._table.permissions.is_locked:
            return Message(text, choices, "good")
        return Message(text, (_NEXT if self._next() else _LIST, *choices, _PLAY_ON), "good")

    def _next(self) -> Entry | None:
        """The first after this one that is not solved."""
        syllabus, game = self.syllabus, self._table.game
        assert syllabus
        entries = [*syllabus.entries(game, LESSON), *syllabus.entries(game, PUZZLE)]
        solved, later = self._table.player.solved, entries[entries.index(self._entry) + 1 :]
        return next((entry for entry in later if entry.exercise.key not in solved), None)
