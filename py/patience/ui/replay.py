"""After a game: the review of its moves, and watching a solution. Neither is ever a result."""

from __future__ import annotations

import js

from patience.coach.judgement import Judgement
from patience.coach.knowledge import Question
from patience.coach.review import review_text
from patience.narration.moves import describe_hint
from patience.play.attempt import Attempt
from patience.play.clock import Clock
from patience.rules.notation import Move
from patience.solver import DEFAULT_LIMIT, Verdict
from patience.ui.game_table import GameTable
from patience.ui.hints import LONGER_LIMIT, point_out
from patience.ui.input.actions import Actions
from patience.ui.platform.dom import Timer, by_id
from patience.ui.prover import Prover
from patience.ui.table.notice import Choice, Message

_STEP_MS = 650


class Replay:
    def __init__(self, table: GameTable, prover: Prover, actions: Actions) -> None:
        self._table = table
        self._prover = prover
        self._timeline = by_id("timeline")
        self._timer = Timer(self._play_step)
        self._is_playing = False
        self._solution_from: int | None = None  # where the solver's moves begin; None in a review
        self._seeking = 0  # the limit of the search for a solution; 0 once there is one
        self._follows_analysis = False
        actions.add("review", self.review)
        actions.add("watch", self.watch)
        actions.add("watch-from-here", self._watch_from_here)
        actions.add("watch-longer", lambda: self._watch_from_here(LONGER_LIMIT))
        actions.add("leave-replay", lambda: table.show_replay(None))
        actions.add("play-on", table.play_on)
        actions.add("play-pause", lambda: self._set_playing(not self._is_playing))
        actions.add("losing-move", self._show_losing_move)
        actions.add_with_value("step", lambda by: self._seek_by_hand(table.shown.cursor + int(by)))
        actions.add_with_value("seek", lambda index: self._seek_by_hand(int(index)))
        table.on_change.append(self._refresh)
        table.on_close.append(self._refresh)
        prover.on_news.append(self._on_news)
        prover.askers.append(self._question)

    def review(self) -> None:
        attempt = self._table.attempt
        self._begin(attempt.played, attempt.cursor, None)
        self._follows_analysis = not attempt.is_won
        self._on_news()

    def watch(self) -> None:
        """From the start of the deal, or from the position that a link or a layout gave."""
        attempt = self._table.attempt
        opening = () if attempt.is_won else attempt.origin.opening
        self._begin(opening, len(opening), len(opening))
        self._watch_from_here()

    def _begin(self, moves: tuple[Move, ...], cursor: int, solution_from: int | None) -> None:
        table = self._table
        attempt = table.attempt
        if attempt.is_won:
            self._prover.knowledge.learn_verdict(attempt.positions[0], Verdict.WINNABLE)
        elif not table.replay:
            table.player.record_result(attempt)
            attempt.was_coached = True
            table.save()
        replay = Attempt(attempt.origin, "", Clock(float), moves)
        replay.cursor = cursor
        self._solution_from, self._seeking, self._follows_analysis = solution_from, 0, False
        self._set_playing(False)
        table.show_replay(replay)
        by_id("play-pause").focus()

    def _watch_from_here(self, limit: int = DEFAULT_LIMIT) -> None:
        self._set_playing(False)
        self._seeking, self._follows_analysis = limit, False
        self._on_news()
        self._prover.ask()

    def _judgement(self) -> Judgement:
        return Judgement(self._prover.knowledge, self._table.shown.positions)

    def _question(self) -> Question | None:
        table, knowledge = self._table, self._prover.knowledge
        if not table.replay:
            return None
        if self._seeking:
            return knowledge.question(table.position, self._seeking)
        judgement = self._judgement()
        if question := judgement.next_question():
            return question
        # What would have kept the game alive.
        last = judgement.last_winnable
        return (
            knowledge.question(table.replay.positions[last], DEFAULT_LIMIT) if last >= 0 else None
        )

    def _on_news(self) -> None:
        table = self._table
        if not table.replay:
            return
        if self._seeking and (line := table.proved_line(table.position)):
            played = table.replay.played
            self._begin((*played, *line), len(played), len(played))
            self._set_playing(True)
        elif self._follows_analysis and not self._question():
            self._show_losing_move()
        self._refresh()

    def _show_losing_move(self) -> None:
        judgement = self._judgement()
        self._follows_analysis = False
        if judgement.is_lost and judgement.last_winnable >= 0:
            self._seek_by_hand(judgement.last_winnable)

    def _seek_by_hand(self, index: int) -> None:
        self._set_playing(False)
        self._seeking, self._follows_analysis = 0, False
        self._seek(index)

    def _seek(self, index: int) -> None:
        replay = self._table.shown
        replay.cursor = max(0, min(index, len(replay.moves)))
        self._table.changed("")

    def _set_playing(self, playing: bool) -> None:
        self._is_playing = playing
        button = by_id("play-pause")
        button.firstElementChild.setAttribute("data-icon", "pause" if playing else "play")
        button.lastElementChild.textContent = "Pause" if playing else "Play"
        self._timer.cancel()
        if playing:
            self._follows_analysis = False
            if not self._table.shown.can_redo:
                self._seek(self._solution_from or 0)
            self._timer.start(_STEP_MS)

    def _play_step(self) -> None:
        replay = self._table.replay
        if replay and not js.document.hidden:
            self._seek(replay.cursor + 1)
        self._set_playing(bool(replay and replay.can_redo and not js.document.hidden))

    def _refresh(self) -> None:
        table, replay = self._table, self._table.replay
        if not replay:
            self._timer.cancel()
            return
        judgement, count = self._judgement(), len(replay.moves)
        message, move = self._explain(replay, judgement)
        point_out(table, None if self._is_playing else move)
        table.notice.stand(message)
        timeline = self._timeline
        timeline.max, timeline.value = count, replay.cursor
        verdict = judgement.verdict(replay.cursor)
        timeline.setAttribute("aria-valuetext", f"Move {replay.cursor} of {count}: {verdict}")
        winnable, unlost = max(judgement.last_winnable, 0), max(judgement.first_lost - 1, 0)
        timeline.style.cssText = (
            f"--winnable:{winnable / max(count, 1):.3%};--lost:{unlost / max(count, 1):.3%};"
            f"--moves:{count if 0 < count <= 80 else 1}"
        )

    def _explain(self, replay: Attempt, judgement: Judgement) -> tuple[Message, Move | None]:
        knowledge, at, count = self._prover.knowledge, replay.cursor, len(replay.moves)
        if self._seeking:
            if judgement.verdict(at) is Verdict.UNWINNABLE:
                return Message(
                    "There is no solution from here: it is proved lost.", (), "bad"
                ), None
            if self._question():
                return Message("Looking for a solution…"), None
            longer = (Choice("Search longer", "watch-longer"),) * (self._seeking < LONGER_LIMIT)
            return Message("No solution was found, nor proof that there is none.", longer), None
        if self._solution_from is not None and at >= self._solution_from:
            if at == count:
                return Message(f"Solved in {count} moves. Watching does not count as a win."), None
            text = describe_hint(replay.game, replay.position, replay.moves[at:])
            return Message(f"{at + 1} of {count}. {text}", (), "hint"), replay.moves[at]
        text, better = review_text(replay, judgement, knowledge, bool(self._question()))
        is_elsewhere = judgement.losing_move not in (None, at + 1)
        choices = (Choice("Show the losing move", "losing-move"),) * is_elsewhere
        tone = {Verdict.WINNABLE: "good", Verdict.UNWINNABLE: "bad"}.get(judgement.verdict(at), "")
        return Message(text, choices, "hint" if better else tone), better
