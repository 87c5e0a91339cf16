"""The dealer's front: its commands, and the order in which its parts follow the table."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from patience.coach.questions import Question
from patience.dealer.aid import Aid
from patience.dealer.coaching import Coaching
from patience.dealer.editing.consulting import Consulting
from patience.dealer.editing.editor import Editor
from patience.dealer.events import Event, Opened, Shifted, Won
from patience.dealer.finishing import Finishing
from patience.dealer.hand import Hand
from patience.dealer.hint_sources import LONGER_LIMIT
from patience.dealer.hints import Hints
from patience.dealer.messages import NO_SOLVER, Choice
from patience.dealer.navigation import Navigation
from patience.dealer.playback import Playback
from patience.dealer.prover import Prover
from patience.dealer.retrial import Retrial
from patience.dealer.reviewing import Reviewing
from patience.dealer.scene import Scene
from patience.dealer.standing import Standing
from patience.dealer.table import Table
from patience.dealer.tally import tally_of
from patience.dealer.terms import Terms
from patience.dealer.tutor import Tutor
from patience.dealer.watching import Watching
from patience.engines.solver import DEFAULT_LIMIT
from patience.games import Position
from patience.learning.syllabus import Syllabus
from patience.narration.levels import SHUFFLE_NAMES
from patience.play.attempt import Attempt
from patience.play.origin import Origin
from patience.storage.player import Player
from patience.words import Words, joined, say_as

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Dealer:
    """After every command it calls `report` with what happened; `scene` is then what to draw.

    It runs no search and keeps no timer. Whoever holds it takes `question` to a solver, brings
    back the `answer`, and calls `tick` while a replay is playing.
    """

    def __init__(self, player: Player, report: Callable[[list[Event]], None]) -> None:
        self.player = player
        self.scene: Scene | None = None  # None until a game is open, and after a bad address
        self.is_hurried = False  # its holder wants each move at once, and then calls `catch_up`
        # Given the position after a tap, drop or draw. If it says that the cards have set off, the
        # move is saved and reported by `conclude`, which any later command calls first.
        self.set_off: Callable[[Position], bool] = lambda _: False
        self._report = report
        self._followed = 0
        self._solver_is_down = False

        table = self._table = Table(player)
        prover = self._prover = Prover(table)
        aid = self._aid = Aid(table)
        hints = self._hints = Hints(table, prover, aid)
        coaching = self._coaching = Coaching(table, prover, aid)
        finishing = self._finishing = Finishing(table, prover)
        playback = self._playback = Playback(table, aid)
        watching = self._watching = Watching(table, prover, playback)
        reviewing = self._reviewing = Reviewing(table, prover, playback)
        retrial = self._retrial = Retrial(table, prover, playback)
        hand = self._hand = Hand(table, hints, playback)
        navigation = self._navigation = Navigation(table)
        standing = self._standing = Standing(table, prover, coaching, finishing)
        tutor = self._tutor = Tutor(table, prover, navigation)
        self.editor = Editor(player)
        self.consulting = Consulting(self.editor, aid)

        command = self._command
        self.follow_editor = command(self.consulting.follow)
        self.open_address = command(navigation.open_address)
        self.open_origin = command(navigation.open_origin)
        self.open_layout = command(navigation.open_layout)
        self.open_game = command(navigation.open_game)
        self.open_save = command(navigation.open_save)
        self.follow_save = command(navigation.follow_save)
        self.remove_save = command(player.remove_save)
        self.free_space = command(player.free_space)
        self.erase_results = command(player.erase_results)
        self.import_backup = command(navigation.import_backup)
        self.play = command(hand.play)
        self.tap = command(hand.tap, may_set_off=True)
        self.play_best = command(hand.play_best)
        self.pick_up = command(hand.pick_up)
        self.put_down = command(hand.put_down)
        self.grab = command(hand.grab)
        self.drop = command(hand.drop, may_set_off=True)
        self.release = command(hand.release)
        self.seek = command(playback.seek)
        self.tick = command(playback.tick)
        self.choose = command(self._choose)
        self.reload_settings = command(player.settings.reload)
        self.save = command(table.save)
        self.set_absent = command(table.set_absent)
        self.tell = command(table.say)
        self.note_offline_ready = command(standing.note_offline_ready)
        self.note_storage_risk = command(standing.note_storage_risk)
        self.answer = command(self._learn)
        self.note_solver_down = command(lambda: self._set_solver_down(True))
        self.catch_up = command(lambda: None)
        self.press = command(self._press, may_set_off=True)

        # The commands that need no argument, by the names that buttons and choices give them.
        self.buttons: dict[str, Callable[[], None]] = {
            "new-deal": navigation.new_deal,
            "draw": hand.draw,
            "pause": table.pause,
            "resume": table.resume,
            "undo": table.undo,
            "redo": table.redo,
            "restart": table.restart,
            "finish": finishing.finish,
            "dismiss": standing.dismiss,
            "hint": lambda: tutor.show() if tutor.is_active else hints.ask(),
            "search-longer": lambda: hints.ask(LONGER_LIMIT),
            "accept-help": aid.accept,
            "use-coach": coaching.let_in,
            "decline-coach": coaching.decline,
            "go-back": coaching.go_back,
            "review": lambda: self._help(reviewing.review),
            "watch": lambda: self._help(watching.watch),
            "review-as-warned": lambda: self._help(reviewing.review, is_warned=True),
            "watch-as-warned": lambda: self._help(watching.watch, is_warned=True),
            "review-given-up": self._review_given_up,
            "losing-move": reviewing.show_losing_move,
            "show-better": reviewing.show_better,
            "try-again": retrial.begin,
            "watch-from-here": watching.watch_from_here,
            "watch-longer": lambda: watching.watch_from_here(LONGER_LIMIT),
            "step-back": lambda: playback.seek(table.shown.cursor - 1),
            "step": lambda: playback.seek(table.shown.cursor + 1),
            "play-pause": lambda: playback.set_playing(not playback.is_playing),
            "play-on": playback.play_on,
            "leave-replay": playback.leave,
            "exercise-again": tutor.try_again,
            "exercise-next": tutor.go_on,
            "exercise-play-on": tutor.play_on,
            "retry-solver": lambda: None,
        }

    @property
    def attempt(self) -> Attempt:
        """The player's own game, to be read and not changed."""
        return self._table.attempt

    @property
    def error(self) -> Words | None:
        return None if self.scene else self._navigation.error

    @property
    def remedy(self) -> Choice | None:
        return None if self.scene else self._navigation.remedy

    @property
    def syllabus(self) -> Syllabus | None:
        return self._navigation.syllabus

    @syllabus.setter
    def syllabus(self, syllabus: Syllabus) -> None:
        self._navigation.syllabus = syllabus

    @property
    def solver_is_down(self) -> bool:
        return self._solver_is_down

    @property
    def terms(self) -> Terms:
        return self._table.terms

    def origin_on_show(self) -> Origin:
        return self._navigation.origin_on_show()

    def help_warning(self) -> Words | None:
        return self._aid.warning()

    def saving_problem(self) -> Words | None:
        return self._standing.saving_problem()

    def solver_moves(self) -> int | None:
        """The length of the solver's line for a won game: 0 if it has none, None while it looks."""
        if self._question_for_the_win():
            return 0 if self._solver_is_down else None
        return len(self._prover.line(self.attempt.positions[0]))

    def conclude(self) -> None:
        """Saves and reports a move whose cards have only set off."""
        if self._table.has_unsaved_play:
            self._settle_and_report()

    def question(self) -> Question | None:
        """The most urgent work for the solver."""
        self.conclude()
        if not self._table.is_open or self._solver_is_down:
            return None
        unasked = (self._finishing.question, self._prover.question, self._question_for_the_win)
        return self._awaited() or _first(
            *unasked, self._hints.question_ahead, self._reviewing.question_to_fill_in
        )

    def _awaited(self) -> Question | None:
        """What the player is waiting for."""
        parts = (self._hints, self._watching, self._reviewing, self._retrial, self._coaching)
        return _first(*(part.question for part in (self.consulting, self._tutor, *parts)))

    def _question_for_the_win(self) -> Question | None:
        if not self.attempt.is_won:
            return None
        return self._prover.knowledge.question(self.attempt.positions[0], DEFAULT_LIMIT)

    def _command(self, action: Callable[_P, _T], *, may_set_off: bool = False) -> Callable[_P, _T]:
        def run(*arguments: _P.args, **options: _P.kwargs) -> _T:
            self.conclude()
            try:
                return action(*arguments, **options)
            finally:
                if not (may_set_off and self._is_plain_move and self.set_off(self._table.position)):
                    self._settle_and_report()

        return run

    @property
    def _is_plain_move(self) -> bool:
        is_news = any(isinstance(event, Opened | Won) for event in self._table.events)
        return self._table.has_unsaved_play and not is_news

    def _settle_and_report(self) -> None:
        if self._table.has_unsaved_play:
            self._table.save()
        self._settle()
        events, self._table.events = self._table.events, []
        self._report(events)

    def _settle(self) -> None:
        """An answer may itself change the table, and then everything follows once more."""
        table = self._table
        while table.is_open:
            if self._followed != table.turn:
                self._followed = table.turn
                self._follow()
            if not (self.is_hurried and any(_is_play(event) for event in table.events)):
                self._finishing.look()
            self._prover.record_dead_end()
            for part in (self._hints, self._coaching, self._watching, self._reviewing):
                if self._followed == table.turn:
                    part.answer()
            if self._followed == table.turn:
                break
        table.mind_clock()
        self.scene = self._scene() if table.is_open else None

    def _follow(self) -> None:
        if any(isinstance(event, Opened) for event in self._table.events):
            self._aid.note_opened()
        self._hand.release()
        self._tutor.follow()
        for part in (self._prover, self._finishing, self._hints, self._coaching, self._standing):
            part.follow()

    def _press(self, button: str) -> None:
        self._set_solver_down(False)
        if self._table.is_open:
            self._table.resume()
            self.buttons[button]()

    def _choose(self, name: str, value: str) -> None:
        self.player.choose(name, value)
        if (name, value) == ("coach", "on") and self._table.is_open:
            self._coaching.note_switched_on()

    def _help(self, give_help: Callable[[], None], *, is_warned: bool = False) -> None:
        if not self._table.terms.allows_help:
            return
        if is_warned or self._table.replay:
            give_help()
        else:
            self._aid.after_warning(give_help)

    def _review_given_up(self) -> None:
        self._navigation.return_to_given_up()
        self._help(self._reviewing.review)

    def _learn(self, question: Question, answer: Any) -> None:
        self.consulting.learn(question, answer)
        if question.game is self._prover.knowledge.game:
            self._prover.knowledge.learn(question, answer)

    def _set_solver_down(self, is_down: bool) -> None:
        self._solver_is_down = is_down

    def _scene(self) -> Scene:
        table = self._table
        attempt, shown = table.attempt, table.shown
        pointed, made = self._hints.line[0] if self._hints.line else None, None
        if table.replay:
            standing, move, made = self._watching.explanation() or self._reviewing.explanation()
            pointed = None if self._playback.is_playing else move
        else:
            standing = self._standing.message(self._tutor.message() or self._retrial.message())
            pointed = pointed or self._tutor.pointed
        message = table.passing or standing
        if self._solver_is_down and self._awaited():
            message = NO_SOLVER
        elif message.is_brief:
            message = message._replace(choices=standing.choices)
        is_won = attempt.is_won and not table.replay
        return Scene(
            game=shown.game,
            origin=attempt.origin,
            terms=table.terms,
            deal_name=self._deal_name(),
            position=shown.position,
            moves=shown.cursor,
            score=shown.score(self.player.settings["scoring"]),
            state="won" if is_won else "stuck" if self._prover.is_dead_end else "playing",
            tally=tally_of(self.player, shown),
            is_paused=table.is_paused,
            takes_input=table.takes_input,
            can_undo=attempt.can_undo,
            can_redo=attempt.can_redo,
            offers_hint=self._hints.is_offered,
            offers_finish=self._finishing.is_offered,
            message=message,
            held=self._hand.held,
            pointed=pointed,
            made=made,
            timeline=self._reviewing.timeline() if table.replay else None,
        )

    def _deal_name(self) -> Words:
        attempt = self.attempt
        if entry := self._tutor.entry:
            return joined(attempt.origin.label, entry.subtitle, between=" · ")
        rating = self.player.deals.rating(attempt.game, attempt.origin.deal)
        if attempt.is_practice or (self._coaching.is_active and not attempt.game.offers_hint):
            marks = [say_as("deal", "Practice")]
        elif not rating:
            marks = [say_as("deal", "Not proved")]
        elif attempt.origin.daily:
            marks = [SHUFFLE_NAMES[rating]]
        else:
            marks = [say_as("deal", "Winnable"), SHUFFLE_NAMES[rating]]
        return joined(attempt.origin.label, *marks, between=" · ")


def _is_play(event: Event) -> bool:
    return isinstance(event, Shifted) and event.is_play


def _first(*askers: Callable[[], Question | None]) -> Question | None:
    return next(filter(None, (asker() for asker in askers)), None)
