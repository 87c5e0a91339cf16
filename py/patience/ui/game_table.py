"""The game on the table: carries out what the player asks, saves it and shows it."""

from __future__ import annotations

from collections.abc import Callable

import js

from patience.errors import IllegalMoveError
from patience.games import Position, SiteGame
from patience.narration.moves import announce_move, counted
from patience.play.attempt import Attempt
from patience.play.origin import Origin
from patience.rules.notation import FOUNDATIONS, HOME, Move
from patience.rules.safety import safe_moves
from patience.storage.player import Player
from patience.ui.platform.runtime import tell_host
from patience.ui.table.board import Board
from patience.ui.table.notice import Message, Notice
from patience.ui.table.sound import Sounds


class GameTable:
    """The other parts of the page watch it, through its lists of callbacks."""

    def __init__(self, player: Player) -> None:
        self.player = player
        self.board = Board()
        self.notice = Notice()
        self.sounds = Sounds()
        self.is_open = False
        self.attempt: Attempt
        self.replay: Attempt | None = None  # a review or a solution, shown in place of the attempt
        self.hinted: Move | None = None
        self.proved_line: Callable[[Position], list[Move]] = lambda _: []
        self.on_open: list[Callable[[], object]] = []
        self.on_change: list[Callable[[], object]] = []
        self.on_close: list[Callable[[], object]] = []  # a bad address leaves the table empty
        self.on_win: list[Callable[[float], object]] = []

    @property
    def shown(self) -> Attempt:
        return self.replay or self.attempt

    @property
    def game(self) -> SiteGame:
        return self.shown.game

    @property
    def position(self) -> Position:
        return self.shown.position

    @property
    def takes_input(self) -> bool:
        return self.is_open and not self.shown.is_won

    def open(self, attempt: Attempt, *, animate: bool = True) -> None:
        """Puts a game on the table. The one before stays saved."""
        same_cards = self.is_open and self.shown.position == attempt.position
        same_cards = same_cards and self.game is attempt.game
        self.pause()
        self.attempt, self.replay, self.is_open = attempt, None, True
        self.player.remember(attempt)
        self.resume()
        if not same_cards:
            self.board.deal(attempt.game, attempt.position, animate=animate)
            if animate:
                self.sounds.play("deal")
        self.notice.say(None)
        self.notice.announce(f"{attempt.game.name}. {attempt.origin.label}.")
        for callback in (*self.on_open, *self.on_change):
            callback()

    def open_origin(self, origin: Origin) -> None:
        self.pause()
        self.open(self.player.attempt_at(origin))

    def adopt(self, attempt: Attempt) -> None:
        """Takes over the same game as another tab saved it, without saving it back."""
        self.attempt = attempt
        self.resume()
        self._show("")

    def close(self) -> None:
        self.pause()
        self.is_open, self.replay = False, None
        for callback in self.on_close:
            callback()
        self.board.clear()

    def play(self, move: Move) -> bool:
        """Makes a move for the player, or says why not."""
        if reason := self.game.why_refused(self.position, move):
            self.refuse(reason, move.source, move.size)
            return False
        leaves_replay = self.replay is not None
        if leaves_replay:
            self.play_on()
        attempt, game, before = self.attempt, self.game, self.position
        after = game.apply_unchecked(before, move)
        following = self._moves_after(move, after)
        attempt.play(move, *following)
        news = announce_move(game, before, move, after)
        if following:
            news += f" {counted(len(following), 'card')} went home."
        self._moved(news, "home" if move.target == HOME else "move")
        if leaves_replay:
            self.notice.say_briefly(Message("You are now playing on from here, as practice."))
        return True

    def finish(self, line: list[Move]) -> None:
        """The whole line is played and saved before any card is seen to move."""
        try:
            self.attempt.play(*line)
        except IllegalMoveError as error:
            self.notice.say(Message(str(error), tone="bad"))
        else:
            self._moved("The last cards go home.", "home")

    def refuse(self, reason: str, pile: str, size: int) -> None:
        sprites = self.board.top_cards(pile, size) if pile in self.board.piles else []
        self.board.motion.shake([sprite.element for sprite in sprites])
        self.sounds.play("refuse")
        self.notice.say_briefly(Message(reason, tone="bad"))

    def undo(self) -> None:
        attempt = self.shown
        if attempt.can_undo:
            if self.player.settings.is_on("auto_home") and not self.replay:
                attempt.go_back(last_chosen_move(attempt))
            else:
                attempt.undo()
            self.changed(f"Undone: {self._tell_move(attempt.cursor)}")

    def redo(self) -> None:
        attempt = self.shown
        if attempt.can_redo:
            attempt.redo()
            self._moved(f"Redone: {self._tell_move(attempt.cursor - 1)}", "move")

    def restart(self) -> None:
        self.attempt.restart()
        self.changed("Back at the start of the deal. Redo returns to where you were.")

    def go_back(self, index: int) -> None:
        self.attempt.go_back(index)
        self.changed(f"Back at move {index}.")

    def show_replay(self, replay: Attempt | None) -> None:
        """Shows another line of the same deal, or with None the attempt again."""
        self.pause()
        self.replay = replay
        self.resume()
        self.changed("")

    def play_on(self) -> None:
        """Turns the replay's position into a practice game."""
        opening = self.shown.played
        attempt = self.player.attempt_at(self.shown.origin.continued(opening))
        if attempt.played != opening:
            attempt.return_to_opening()
        attempt.was_coached = True
        self.open(attempt, animate=False)

    def changed(self, news: str) -> float:
        """Saves and shows the position. Returns how long its cards take to set off."""
        if not self.replay:
            self.save()
        return self._show(news)

    def _show(self, news: str) -> float:
        self.notice.say(None)
        if self.board.position.cards_home == len(self.game.deck):
            self.board.motion.stop()
        wait = self.board.show(self.position)
        if news:
            self.notice.announce(news)
        for callback in self.on_change:
            callback()
        return wait

    def save(self) -> None:
        attempt = self.attempt
        if attempt.is_started or attempt.is_aided or attempt.undos:
            self.player.save(attempt)

    def pause(self) -> None:
        if self.is_open and self.attempt.clock.is_running:
            self.attempt.clock.stop()
            self.save()

    def resume(self) -> None:
        if self.is_open and not self.replay and not js.document.hidden:
            self.attempt.resume_clock()

    def tell_host(self, kind: str) -> None:
        tell_host(kind, self.game.id, self.attempt.origin.deal, self.attempt.cursor)

    def _moved(self, news: str, sound: str) -> None:
        wait = self.changed(news + " You won!" * (self.attempt.is_won and not self.replay))
        self.sounds.play(sound)
        if not self.replay:
            self.tell_host("move")
            if self.attempt.is_won:
                self.tell_host("win")
                for callback in self.on_win:
                    callback(wait)

    def _moves_after(self, move: Move, after: Position) -> list[Move]:
        """Safe cards go home if the player wants, but not one just taken back, nor off a hint."""
        if not self.player.settings.is_on("auto_home") or move.source in FOUNDATIONS:
            return []
        moves = safe_moves(self.game, after)
        if move == self.hinted:
            pairs = zip(moves, self.proved_line(after), strict=False)
            return moves[: next((n for n, (a, b) in enumerate(pairs) if a != b), len(moves))]
        return moves

    def _tell_move(self, index: int) -> str:
        attempt = self.shown
        before, after = attempt.positions[index : index + 2]
        return announce_move(attempt.game, before, attempt.moves[index], after)


def last_chosen_move(attempt: Attempt) -> int:
    game, index = attempt.game, attempt.cursor - 1
    while index and attempt.moves[index] in safe_moves(game, attempt.positions[index])[:1]:
        index -= 1
    return index
