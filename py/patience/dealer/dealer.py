"""The dealer: takes commands, has its parts follow the table, and reports what happened."""

from __future__ import annotations

from collections import ChainMap
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from patience.dealer.finishing import Finishing
from patience.dealer.hand import Hand
from patience.dealer.navigation import Navigation
from patience.dealer.rival import WATCH_RIVAL, Rival
from patience.dealer.scene import Scene, tally_of
from patience.dealer.seeker import Seeker
from patience.dealer.status import Status, Tips
from patience.engines.work import Verdict
from patience.help.part import Buttons, Part
from patience.help.prover import Prover
from patience.help.questions import Question
from patience.play.attempt import Attempt
from patience.play.origin import Origin
from patience.record.player import Player
from patience.table.events import Event, Opened, SetOff, Won
from patience.table.messages import NEW_DEAL, NO_SOLVER, REVIEW, Choice, Message
from patience.table.table import Permissions, Table
from patience.words import Day, Words, joined, say, say_as

if TYPE_CHECKING:
    from patience.dealer.editing.consulting import Consulting
    from patience.dealer.editing.editor import Editor
    from patience.dealer.with_help import Help
    from patience.help.lessons.syllabus import Syllabus

_P = ParamSpec("_P")
_T = TypeVar("_T")
_MARKS = {
    None: say_as("deal", "Checking…"),
    Verdict.WINNABLE: say_as("deal", "Winnable"),
    Verdict.UNWINNABLE: say_as("deal", "Not winnable"),
    Verdict.UNKNOWN: say_as("deal", "May not be winnable"),
}


class Dealer:
    """After every command it calls `report` with what happened; `scene` is then what to draw.

    It runs no search and keeps no timer. Whoever holds it takes `question` to a solver, brings
    back the `answer`, calls `tick` while a replay is playing, and calls `catch_up` once it has
    drawn a `SetOff` or a `Shifted`. Help and the editor come with `add_help`.
    """

    def __init__(self, player: Player, report: Callable[[list[Event]], None]) -> None:
        self.player = player
        self.scene: Scene | None = None  # None until a game is open, and after a bad address
        self.solver_is_down = False
        self._report = report
        self._followed = 0

        table = self._table = Table(player)
        prover = self._prover = Prover(table)
        hand = self._hand = Hand(table)
        rival = self.rival = Rival(table, prover)
        seeker = self.seeker = Seeker(table)
        navigation = self._navigation = Navigation(table, rival, seeker)
        finishing = self._finishing = Finishing(table, prover)
        tips = self._tips = Tips(table, prover, rival)
        status = self._status = Status(table, prover, finishing, rival, tips)
        self._help: Help | None = None
        self._parts = self._in_order()

        command = self._command
        self.add_help = command(self._add_help)
        self.follow_editor = command(lambda: self.consulting.follow_editor())
        self.open_address = command(navigation.open_address)
        self.open_origin = command(table.open_origin)
        self.open_layout = command(navigation.open_layout)
        self.open_game = command(navigation.open_game)
        self.open_save = command(navigation.open_save)
        self.follow_record = command(navigation.follow_record)
        self.remove_save = command(player.remove_save)
        self.review_past = command(lambda game: self.help.past_games.review(game))
        self.watch_past = command(lambda game: self.help.past_games.watch(game))
        self.deal_again = command(lambda origin: self.help.past_games.deal_again(origin))
        self.play = command(hand.play)
        self.tap = command(hand.tap, may_set_off=True)
        self.play_best = command(hand.play_best)
        self.pick_up = command(hand.pick_up)
        self.put_down = command(hand.put_down)
        self.grab = command(hand.grab)
        self.drop = command(hand.drop, may_set_off=True)
        self.release = command(hand.release)
        self.sample = command(seeker.sample)
        self.seek = command(self._seek)
        self.tick = command(lambda: self.help.replay.tick())
        self.study = command(lambda games: self.help.studies.begin(games))
        self.choose = command(self._choose)
        self.reload_settings = command(player.settings.reload)
        self.save = command(table.save)
        self.set_absent = command(table.set_absent)
        self.tell = command(table.say)
        self.note_offline_ready = command(tips.note_offline_ready)
        self.safekeeping = status.safekeeping
        self.note_storage_risk = command(self.safekeeping.note_risk)
        self.answer = command(self._learn)
        self.note_solver_down = command(self._note_solver_down)
        self.press = command(self._press, may_set_off=True)

    def _in_order(self) -> tuple[Part, ...]:
        """The one order: who follows the table first, and whose question or message wins."""
        more = self._help
        return (
            *(self._navigation, self.seeker, self._hand),
            *((more.cost, more.replay, more.consulting, more.tutor, more.drilling) if more else ()),
            *(self._finishing, self._prover, self.rival),
            *((more.past_games, more.rivals_game) if more else ()),
            *((more.hints, more.solutions, more.reviewer, more.second_try) if more else ()),
            self._status,
            *((more.coach, more.studies) if more else ()),
            self._tips,
        )

    def _add_help(self) -> None:
        from patience.dealer.with_help import Help

        if self._help is None:
            more = self._help = Help(self._table, self._prover, self.rival)
            self._hand.replay, self._navigation.tutor = more.replay, more.tutor
            self._status.coach = more.coach
            before, self._parts = self._parts, self._in_order()
            for part in self._parts:
                if self._table.is_open and part not in before:
                    part.follow()

    @property
    def help(self) -> Help:
        """The parts that `add_help` has added."""
        assert self._help
        return self._help

    @property
    def editor(self) -> Editor:
        return self.help.editor

    @property
    def consulting(self) -> Consulting:
        return self.help.consulting

    @property
    def buttons(self) -> Mapping[str, Callable[[], object]]:
        """The commands that need no argument, by the names that buttons and choices give them."""
        table = self._table
        own: Buttons = {
            "pause": table.pause,
            "resume": table.resume,
            "undo": table.undo,
            "redo": table.redo,
            "restart": table.restart,
            "retry-solver": lambda: None,  # as any press does
        }
        if self._help:
            own["review-given-up"] = self._review_given_up
        return ChainMap(own, *(part.buttons() for part in self._parts))

    @property
    def attempt(self) -> Attempt:
        """The player's own game, to be read and not changed."""
        return self._table.attempt

    @property
    def error(self) -> Words | None:
        """Why there is no game on the table."""
        if self.scene:
            return None
        waiting = self._waiting()
        return waiting.text if waiting else self._navigation.error

    @property
    def remedy(self) -> Choice | None:
        if self.scene:
            return None
        waiting = self._waiting()
        return next(iter(waiting.choices), None) if waiting else self._navigation.remedy

    def _waiting(self) -> Message | None:
        message = self.seeker.message()
        return NO_SOLVER if message and self.solver_is_down else message

    @property
    def syllabus(self) -> Syllabus | None:
        return self._help.tutor.syllabus if self._help else None

    @syllabus.setter
    def syllabus(self, syllabus: Syllabus) -> None:
        self.help.tutor.syllabus = syllabus

    @property
    def permissions(self) -> Permissions:
        return self._table.permissions

    @property
    def is_visiting(self) -> bool:
        """Is a past game on the table for a look, after which the player's own comes back?"""
        return self._navigation.is_visiting or bool(
            self._help and self._help.past_games.is_visiting
        )

    def origin_on_show(self) -> Origin:
        return self._navigation.origin_on_show()

    def saving_problem(self) -> Words | None:
        return self._status.saving_problem()

    def solver_moves(self) -> int | None:
        """The length of the solver's line for a won game: 0 if it has none, None while it looks."""
        if self._prover.question_on_the_win():
            return 0 if self.solver_is_down else None
        return len(self._prover.line(self.attempt.positions[0]))

    def catch_up(self) -> None:
        """Does the next thing that a move left for later: save and show it, or look ahead."""
        table = self._table
        if table.has_unsaved_play:
            table.save()
        self._settle()
        table.mind_clock()
        self.scene = self._scene() if table.is_open else None
        events, table.events = table.events, []
        if events or table.is_open or self.error:
            self._report(events)

    def conclude(self) -> None:
        """Saves and shows a move whose cards have only set off. Every command does this first."""
        if self._table.has_unsaved_play:
            self.catch_up()

    def question(self) -> Question | None:
        """The most urgent work for the solver."""
        self.conclude()
        if self.solver_is_down:
            return None
        if not self._table.is_open:
            return self.seeker.question()
        return self._awaited() or _first(part.idle_question() for part in self._parts)

    def _awaited(self) -> Question | None:
        return _first(part.question() for part in self._parts)

    def _command(self, action: Callable[_P, _T], *, may_set_off: bool = False) -> Callable[_P, _T]:
        def run(*arguments: _P.args, **options: _P.kwargs) -> _T:
            self.conclude()
            try:
                return action(*arguments, **options)
            finally:
                table = self._table
                is_news = any(isinstance(event, Opened | Won) for event in table.events)
                if may_set_off and table.has_unsaved_play and not is_news:
                    self._report([SetOff(table.position)])
                else:
                    self.catch_up()

        return run

    def _settle(self) -> None:
        """A part may itself change the table, and then all of them follow once more."""
        table = self._table
        while table.is_open:
            if self._followed != table.turn:
                self._followed = table.turn
                for part in self._parts:
                    part.follow()
            for part in self._parts:
                if self._followed == table.turn:
                    part.update()
            if self._followed == table.turn:
                break

    def _press(self, button: str) -> None:
        self.solver_is_down = False
        if self._table.is_open:
            self._table.resume()
            self.buttons[button]()
        elif action := self.seeker.buttons().get(button):
            action()

    def _seek(self, index: int) -> None:
        self.help.replay.seek(index)

    def _choose(self, name: str, value: str) -> None:
        self.player.choose(name, value)
        if (name, value) == ("coach", "on") and self._table.is_open:
            self.help.coach.note_switched_on()

    def _review_given_up(self) -> None:
        self._navigation.return_to_given_up()
        self.help.reviewer.offer()

    def _learn(self, question: Question, answer: Any) -> None:
        if self.seeker.learn(question, answer):
            return
        if self._help:
            self.consulting.learn(question, answer)
            self._help.studies.learn(question, answer)
        if question.game is self._prover.knowledge.game:
            self._prover.knowledge.learn(question, answer)

    def _note_solver_down(self) -> None:
        self.solver_is_down = True

    def _status_message(self) -> Message:
        """Of the first part that has one, with any problem in saving added to it."""
        table = self._table
        message = _first(part.message() for part in self._parts) or Message()
        if table.replay:
            return message._replace(pointed=None) if self.help.replay.is_playing else message
        is_allowed = {
            NEW_DEAL: not table.permissions.is_locked,
            REVIEW: table.permissions.allows_help,
            WATCH_RIVAL: table.permissions.allows_help,
        }
        choices = tuple(choice for choice in message.choices if is_allowed.get(choice, True))
        return message._replace(text=joined(message.text, self.saving_problem()), choices=choices)

    def _scene(self) -> Scene:
        table = self._table
        attempt, shown, status = table.attempt, table.shown, self._status_message()
        message = table.passing or status
        if self.solver_is_down and self._awaited():
            message = NO_SOLVER
        elif message.is_brief:
            message = message._replace(choices=status.choices)
        is_won = attempt.is_won and not table.replay
        return Scene(
            game=shown.game,
            origin=attempt.origin,
            permissions=table.permissions,
            deal_name=self._deal_name(message),
            position=shown.position,
            moves=shown.cursor,
            score=shown.score(self.player.settings["scoring"]),
            state="won" if is_won else "stuck" if self._prover.is_dead_end else "playing",
            tally=tally_of(self.player, shown),
            is_paused=table.is_paused,
            takes_input=table.takes_input,
            can_undo=attempt.can_undo,
            can_redo=attempt.can_redo,
            offers_hint=table.offers_hint,
            offers_finish=self._finishing.is_offered,
            message=message,
            held=self._hand.held,
            pointed=table.hinted[0] if table.hinted else status.pointed,
            made=status.made,
            timeline=self.help.reviewer.timeline() if table.replay else None,
        )

    def _deal_name(self, message: Message) -> Words:
        """The start may have been winnable, but that is not to stand over bad news of the game."""
        attempt = self.attempt
        if self._help and (entry := self._help.tutor.entry):
            return joined(attempt.origin.label, entry.subtitle, between=" · ")
        verdict = self._prover.deal_verdict() or (Verdict.UNKNOWN if self.solver_is_down else None)
        is_bad_news = self._prover.is_dead_end or (message.tone == "bad" and not message.is_brief)
        is_needless = attempt.origin.daily or is_bad_news or self._table.replay
        mark = None if verdict is Verdict.WINNABLE and is_needless else _MARKS[verdict]
        if attempt.is_practice or (self._status.is_coached and attempt.game.help_makes_practice):
            mark = say_as("deal", "Practice")
        label, day = attempt.origin.label, attempt.origin.daily
        if day and day.year == self.player.time.today().year:  # a phone's header is narrow
            label = say("Daily, {day}", day=Day(day, "day"))
        return joined(label, mark, between=" · ")


def _first(values: Iterable[_T | None]) -> _T | None:
    return next(filter(None, values), None)
