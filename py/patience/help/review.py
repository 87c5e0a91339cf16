"""The review of a game on the table, and a second try from before the move that lost it."""

from __future__ import annotations

from patience.engines.seen import has_unknown
from patience.engines.solver import DEFAULT_LIMIT
from patience.engines.work import Verdict
from patience.help.analysis import Analysis, Loss
from patience.help.claims import Blame, Claim, Fact, Instruction, Mark, chance, telling
from patience.help.cost import HelpCost
from patience.help.goals import pile_of
from patience.help.knowledge import Judgement, Prospect
from patience.help.part import Buttons, Part
from patience.help.prover import Prover
from patience.help.questions import Question
from patience.help.replay import Replay
from patience.play.attempt import Attempt
from patience.table.messages import GO_BACK, NEW_DEAL, UNDO, Choice, Message, Timeline, Tone
from patience.table.table import Table
from patience.words import Words, say, say_as

_TRY_AGAIN = Choice(say_as("button", "Try again from here"), "try-again")
_REVEAL = Choice(say_as("button", "Show the better move"), "show-better")
_REVEAL_WIN = Choice(say_as("button", "Show what wins"), "show-better")
_WATCH = Choice(say_as("button", "Watch it"), "watch-plan")
_BACK = Choice(say_as("button", "Back to the review"), "back-to-review")
_TO_THE_LOSS = Choice(say_as("button", "Show the losing move"), "losing-move")
_TO_THE_WINNABLE = GO_BACK._replace(action="losing-move")
_TO_THE_FIND = Choice(say_as("button", "Best find"), "best-find")
_TO_THE_ESCAPE = Choice(say_as("button", "Narrowest escape"), "narrowest-escape")
_WORKING = say("Working it out…")


class Reviewer(Part):
    def __init__(self, table: Table, prover: Prover, replay: Replay, cost: HelpCost) -> None:
        self._cost = cost
        self._table = table
        self._prover = prover
        self._replay = replay
        self._analysis: Analysis | None = None
        self._opened_at = -1  # until the player steps, the review goes to what it finds
        self._shows_better = False
        self._watched: Attempt | None = None  # the better plan, as a replay
        self._last: tuple[Attempt, Attempt] | None = None  # the game and its review, to go back to

    def buttons(self) -> Buttons:
        return {
            "review": self.offer,
            "losing-move": self._show_losing_move,
            "show-better": self._show_better,
            "watch-plan": self._watch_plan,
            "back-to-review": self._back_to_review,
            "best-find": lambda: self._show_highlight(_TO_THE_FIND),
            "narrowest-escape": lambda: self._show_highlight(_TO_THE_ESCAPE),
        }

    def follow(self) -> None:
        table = self._table
        if self._is_reviewing:
            self._last = table.attempt, table.shown
        elif not (table.attempt.origin.exercise or self._is_watching_plan):
            self._last = None

    def way_back(self) -> tuple[Choice, ...]:
        """From a lesson that was opened during a review."""
        return (_BACK,) if self._last else ()

    def offer(self) -> None:
        self._cost.offer(self._review)

    def _review(self) -> None:
        attempt = self._table.attempt
        self._replay.begin(attempt.played, attempt.cursor, None)
        self._opened_at, self._shows_better = self._table.turn, False

    def _show_losing_move(self) -> None:
        judgement = self._analysed().judgement()
        if judgement.is_lost and judgement.last_winnable >= 0:
            self._replay.seek(judgement.last_winnable)

    def _show_better(self) -> None:
        self._shows_better = True

    def _watch_plan(self) -> None:
        loss = self._analysed().loss() if self._is_reviewing else None
        if loss and (found := loss.explanation):
            at, review = loss.number - 1, self._table.shown
            self._prover.knowledge.learn_line(review.positions[at], found.win)
            self._replay.begin((*review.moves[:at], *found.plan), at, at)
            self._replay.set_playing(True)
            self._watched = self._table.replay

    def _back_to_review(self) -> None:
        if self._last and (self._is_watching_plan or not self._table.replay):
            attempt, review = self._last
            if not self._is_watching_plan:
                self._table.open(attempt, is_dealt=False)
            self._replay.begin(review.moves, review.cursor, None)

    def _show_highlight(self, way: Choice) -> None:
        for claim, *_ in self._highlights():
            if _way_to(claim) == way:
                self._replay.seek(claim.number - 1)

    def question(self) -> Question | None:
        if not (self._table.replay and self._replay.is_help):
            return None
        analysis = self._analysed()
        if not self._is_reviewing:
            return analysis.question_on_loss()
        return (
            analysis.question_on_loss()
            or analysis.question_on_win()
            or analysis.question_on_chances()
        )

    def idle_question(self) -> Question | None:
        return self._analysed().question_on_marks() if self._is_reviewing else None

    def update(self) -> None:
        if self._opened_at != self._table.turn:
            return
        judgement = self._analysed().judgement()
        if judgement.losing_move or not judgement.next_question():
            self._opened_at = -1
            self._show_losing_move()

    def message(self) -> Message | None:
        if not self._table.replay:
            return None
        replay, analysis = self._table.shown, self._analysed()
        at, judgement, loss = replay.cursor, analysis.judgement(), analysis.loss()
        if self._is_watching_plan:
            return telling(Prospect.WINNABLE, choices=(_BACK,), tone="good")
        if replay.is_won:
            return self._the_win()
        if judgement.first_lost == 0:
            return telling(Prospect.NEVER, tone="bad")
        if loss and loss.number == at + 1:
            return self._the_loss(loss)
        is_unpinned = judgement.is_lost and not (loss or judgement.next_question())
        if is_unpinned and (at == judgement.last_winnable or at >= judgement.first_lost):
            return self._the_unpinned_loss(judgement)
        choices = (_TO_THE_LOSS,) if loss else self._ways_to_highlights(besides=at + 1)
        if is_unpinned and judgement.last_winnable >= 0:
            choices = (_TO_THE_WINNABLE,)
        if marked := self._marked(at, judgement):
            made = Instruction(replay.game, analysis.seen(at), replay.moves[at], was_made=True)
            tone: Tone = "" if marked[0].kind is Mark.POOR else "good"
            return telling(marked[0], made, *marked[1:], choices=choices, tone=tone, made=made.move)
        state = self._state(at, judgement)
        return telling(
            _place(at, len(replay.moves)),
            state,
            self._chance(at),
            choices=choices,
            tone="good"
            if state is Prospect.WINNABLE
            else "bad"
            if judgement.first_lost <= at
            else "",
        )

    def timeline(self) -> Timeline:
        replay, analysis = self._table.shown, self._analysed()
        judgement, at, length = analysis.judgement(), replay.cursor, len(replay.moves)
        if not self._replay.is_help:
            place = telling(_place(at, length)).text
            assert place
            return Timeline(length, -1, length + 1, place, self._replay.is_playing, (), ())
        chances: tuple[float | None, ...] = ()
        marks = {}
        if self._is_reviewing:
            if has_unknown(analysis.seen(0)):
                chances = tuple(analysis.chance(index, judgement) for index in range(length + 1))
            for index in range(judgement.last_winnable):
                if mark := analysis.mark(index):
                    marks[index] = "poor" if mark is Mark.POOR else "good"
            marks |= {claim.number - 1: "good" for claim, *_ in self._highlights()}
            if loss := analysis.loss():
                marks[loss.number - 1] = "mistake" if loss.verdict.kind is Blame.MISTAKE else "loss"
        label = telling(_place(at, length), self._state(at, judgement)).text
        assert label
        return Timeline(
            length,
            judgement.last_winnable,
            judgement.first_lost,
            label,
            self._replay.is_playing,
            chances,
            tuple(sorted(marks.items())),
        )

    @property
    def _is_reviewing(self) -> bool:
        return self._table.replay is not None and self._replay.solution_from is None

    @property
    def _is_watching_plan(self) -> bool:
        return self._table.shown is self._watched

    def _analysed(self) -> Analysis:
        shown = self._table.shown
        if self._analysis is None or self._analysis.positions is not shown.positions:
            self._analysis = Analysis(self._prover.knowledge, shown.positions, shown.moves)
        return self._analysis

    def _the_loss(self, loss: Loss) -> Message:
        """The better move waits until it is asked for, so that the player can look for it first."""
        made, found = self._table.shown.moves[loss.number - 1], loss.explanation
        if found and found.plan and self._shows_better:
            choices = _WATCH, _TRY_AGAIN
            return telling(*loss.better, choices=choices, tone="hint", pointed=found.plan[0])
        reveal = _REVEAL if loss.is_to_blame else _REVEAL_WIN
        message = telling(
            loss.verdict,
            *self._analysed().cost(loss),
            say("Working out why…") if self._analysed().question_on_loss() else None,
            choices=(_TRY_AGAIN, *([reveal] if loss.better else ()), *self._lesson(loss)),
            tone="bad" if loss.verdict.kind is Blame.MISTAKE else "",
            made=made,
        )
        if not (loss.breach and loss.breach in message.claims):
            return message
        game, position, cards = self._table.game, self._table.position, loss.breach.cards
        piles = [pile_of(game, position, card) for card in cards]
        return message._replace(
            named=tuple(spot for spot in zip(piles, cards, strict=True) if spot[0])
        )

    def _lesson(self, loss: Loss) -> tuple[Choice, ...]:
        """The button that names the principle which the losing move broke, and opens its lesson."""
        if not loss.breach or self._table.permissions.is_locked:
            return ()
        principle = loss.breach.principle
        return (Choice(say("Lesson: {title}", title=principle.title), "lesson", principle.id),)

    def _the_unpinned_loss(self, judgement: Judgement) -> Message:
        is_there = self._table.shown.cursor == judgement.last_winnable
        way_back = _TO_THE_WINNABLE if judgement.last_winnable >= 0 else NEW_DEAL
        choices = (_TRY_AGAIN if is_there else way_back,)
        return telling(self._analysed().unpinned_loss(), choices=choices, tone="bad")

    def _the_win(self) -> Message:
        analysis = self._analysed()
        if not self._is_reviewing:
            return telling(*analysis.length_of_win()[:1], tone="good")
        highlights = analysis.highlights()
        if highlights is None:
            more = _WORKING if analysis.question_on_win() else None
        else:
            more = (
                None if highlights.escape else say("No other move was found that would have lost.")
            )
        choices = self._ways_to_highlights()
        return telling(*analysis.length_of_win(), more, choices=choices, tone="good")

    def _highlights(self) -> list[tuple[Claim, ...]]:
        found = self._analysed().highlights() if self._is_reviewing else None
        return [claims for claims in found or () if claims]

    def _ways_to_highlights(self, besides: int = 0) -> tuple[Choice, ...]:
        return tuple(_way_to(claim) for claim, *_ in self._highlights() if claim.number != besides)

    def _marked(self, at: int, judgement: Judgement) -> list[Claim]:
        """What there is to say of the move that was made from a position, if it kept the win."""
        if not (self._is_reviewing and at < judgement.last_winnable):
            return []
        here = [claims for claims in self._highlights() if claims[0].number == at + 1]
        mark = self._analysed().mark(at)
        claims = [claim for claims in here for claim in claims]
        return claims or ([Claim(mark, number=at + 1)] if mark else [])

    def _state(self, at: int, judgement: Judgement) -> Prospect | Words:
        if judgement.verdict(at) is Verdict.WINNABLE:
            return Prospect.WINNABLE
        if judgement.verdict(at) is Verdict.UNWINNABLE:
            return Prospect.NO_LONGER if judgement.last_winnable >= 0 else Prospect.LOST
        return _WORKING if judgement.next_question() else say("Can't tell from here.")

    def _chance(self, at: int) -> Claim | None:
        analysis = self._analysed()
        if not (self._is_reviewing and has_unknown(analysis.seen(at))):
            return None
        estimated = analysis.chance(at, analysis.judgement())
        return None if estimated is None else chance(estimated)


def _way_to(highlight: Claim) -> Choice:
    return _TO_THE_FIND if highlight.kind is Mark.BEST_FIND else _TO_THE_ESCAPE


def _place(at: int, length: int) -> Words:
    if not at:
        return say("At the start.")
    return say("After move {number} of {all}.", number=at, all=length)


class SecondTry(Part):
    """Try again from here: a practice game in which each move is judged."""

    def __init__(self, table: Table, prover: Prover, replay: Replay) -> None:
        self._table = table
        self._prover = prover
        self._replay = replay
        self._key = ""

    def buttons(self) -> Buttons:
        return {"try-again": self._begin}

    def _begin(self) -> None:
        if self._table.replay:
            self._replay.play_on()
            self._key = self._table.attempt.key

    def question(self) -> Question | None:
        if not self._moves_tried:
            return None
        return self._prover.knowledge.question(self._table.position, DEFAULT_LIMIT)

    def message(self) -> Message | None:
        if self._moves_tried is None:
            return None
        if not self._moves_tried:
            return Message(
                say("Look for a move that still lets you win. This is just for practice.")
            )
        verdict = self._prover.knowledge.verdict(self._table.position)
        if verdict is Verdict.WINNABLE:
            return telling(Claim(Fact.KEEPS_WIN), tone="good")
        if verdict is Verdict.UNWINNABLE:
            return telling(Claim(Fact.LOSES_WIN), choices=(UNDO,), tone="bad")
        return Message(say("Working it out…") if self.question() else say("Can't tell from here."))

    @property
    def _moves_tried(self) -> int | None:
        """None unless the second try is on the table."""
        table = self._table
        if not (table.is_in_play and table.attempt.key == self._key):
            return None
        tried = table.attempt.cursor - len(table.attempt.origin.opening)
        return tried if tried >= 0 else None
