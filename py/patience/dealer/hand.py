"""Moving cards: by a tap, or picked up and then put down, by pointer, keyboard or screen reader."""

from __future__ import annotations

from patience.dealer.hints import Hints
from patience.dealer.messages import Message
from patience.dealer.playback import Playback
from patience.dealer.table import Table
from patience.narration.moves import name_run
from patience.play import taps
from patience.rules.notation import FOUNDATIONS, STOCK, STOCK_MOVES, Move
from patience.rules.pile_names import pile_name
from patience.rules.safety import safe_moves
from patience.words import joined, listed, say


class Hand:
    def __init__(self, table: Table, hints: Hints, playback: Playback) -> None:
        self._table = table
        self._hints = hints
        self._playback = playback
        self.held: tuple[str, int] | None = None

    def release(self) -> None:
        self.held = None

    def play(self, move: Move) -> None:
        """Makes a move for the player, or says why not. In a replay it starts a practice game."""
        table = self._table
        self.release()
        if not table.takes_input:
            return
        if reason := table.game.refusal(table.position, move):
            table.refuse(reason, move.source, move.size)
            return
        moves, leaves_replay = [move, *self._moves_after(move)], table.replay is not None
        self._playback.play_on()
        table.play(moves)
        if leaves_replay:
            table.say(Message(say("You are now playing on from here, as practice."), is_brief=True))

    def tap(self, pile: str, size: int) -> None:
        """`size` is 0 for a tap beside the pile's cards."""
        if self.held and pile != STOCK and not self._means_other_cards(pile, size):
            self.put_down(pile)
        elif pile == STOCK or size:
            # A card comes back from a foundation only when a second tap says where to.
            selects = self._table.player.settings.is_on("tap_selects") or pile in FOUNDATIONS
            (self.pick_up if selects else self.play_best)(pile, size)

    def play_best(self, pile: str, size: int) -> None:
        table = self._table
        self.release()
        if self._turns_stock(pile) or not self._can_lift(pile, size):
            return
        move = taps.best_move(table.game, table.position, pile, size)
        for hinted in self._hints.line[:1]:
            if (hinted.source, hinted.size) == (pile, size) and hinted not in STOCK_MOVES:
                move = hinted
        if move:
            self.play(move)
        else:
            table.refuse(taps.why_no_best_move(table.game, table.position, pile, size), pile, size)

    def pick_up(self, pile: str, size: int) -> None:
        table = self._table
        self.release()
        if self._turns_stock(pile) or not self._can_lift(pile, size):
            return
        self.held = pile, size
        targets = taps.moves_by_target(table.game, table.position, pile, size)
        ways = say("Can go to {piles}.", piles=listed(map(pile_name, targets)))
        picked = say("Picked up {cards}.", cards=name_run(table.position, pile, size))
        table.announce(joined(picked, ways if targets else say("Can go to no pile.")))

    def put_down(self, pile: str, any_size: bool = False) -> None:
        """With `any_size`, as many of the source's cards move as the pile takes."""
        if not self.held:
            return
        table, (source, size) = self._table, self.held
        self.release()
        if pile == source:
            table.announce(say("Put back {cards}.", cards=name_run(table.position, pile, size)))
            return
        move = taps.move_onto(source, pile, size)
        self.play(taps.fitted(table.game, table.position, move) if any_size else move)

    def grab(self, pile: str, size: int) -> bool:
        """May a drag of these cards begin?"""
        self.release()
        return self._can_lift(pile, size)

    def _can_lift(self, pile: str, size: int) -> bool:
        """Says why not, if not."""
        table = self._table
        if not table.takes_input:
            return False
        if reason := table.game.why_stays(table.position, pile, size):
            table.refuse(reason, pile, size)
        return reason is None

    def _means_other_cards(self, pile: str, size: int) -> bool:
        """Is the tap on cards that can be picked up, in a pile that does not take those held?"""
        assert self.held
        game, position = self._table.game, self._table.position
        if not size or (pile, size) == self.held or game.why_stays(position, pile, size):
            return False
        move = taps.move_onto(self.held[0], pile, self.held[1])
        return pile not in FOUNDATIONS and game.refusal(position, move) is not None

    def _turns_stock(self, pile: str) -> bool:
        if pile == STOCK:
            self.play(taps.stock_move(self._table.game, self._table.position))
        return pile == STOCK

    def _moves_after(self, move: Move) -> list[Move]:
        """Safe cards go home if the player wants, but not one just taken back, nor off a hint."""
        table, hinted = self._table, self._hints.line
        if not table.player.settings.is_on("auto_home") or move.source in FOUNDATIONS:
            return []
        moves = safe_moves(table.game, table.game.apply_unchecked(table.position, move))
        if hinted[:1] == [move]:
            pairs = enumerate(zip(moves, hinted[1:], strict=False))
            return moves[: next((index for index, (a, b) in pairs if a != b), len(moves))]
        return moves
