"""Moving cards: by a tap, or picked up and then put down, by pointer, keyboard or screen reader."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from patience.help.part import Buttons, Part
from patience.narration.moves import name_run
from patience.play import taps
from patience.rules.notation import (
    DRAW,
    FOUNDATIONS,
    HOME,
    STOCK,
    STOCK_MOVES,
    WASTE,
    Move,
    between,
)
from patience.rules.pile_names import pile_name
from patience.rules.safety import safe_moves
from patience.table.messages import Message
from patience.table.table import Table
from patience.words import joined, listed, say

if TYPE_CHECKING:
    from patience.help.replay import Replay


class Hand(Part):
    def __init__(self, table: Table) -> None:
        self._table = table
        self.replay: Replay | None = None
        self.held: tuple[str, int] | None = None

    def buttons(self) -> Buttons:
        return {"draw": self.draw}

    def follow(self) -> None:
        self.release()

    def release(self) -> None:
        self.held = None

    def play(self, move: Move) -> None:
        """Makes a move for the player, or says why not. In a replay it starts a practice game."""
        table = self._table
        self.release()
        if not table.takes_input:
            return
        if reason := table.game.refusal(table.position, move):
            table.refuse(reason, move.source, move.size if move.source in table.game.columns else 1)
            return
        moves, leaves_replay = [move, *self._moves_after(move)], table.replay is not None
        if self.replay:
            self.replay.play_on()
        table.play(moves, sent_home=len(moves) - 1)
        if leaves_replay:
            table.say(Message(say("You are now playing on from here, as practice."), is_brief=True))

    def tap(self, pile: str, size: int) -> None:
        """`size` is 0 for a tap beside the pile's cards."""
        may_take = pile != STOCK or (size > 0 and self._table.game.stock.is_face_up)
        if self.held and may_take and not self._means_other_cards(pile, size):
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
        game, position = table.game, table.position
        moves = taps.moves_of(game, position, pile, size)
        if hinted := [move for move in moves if self._is_hinted(move)]:
            self.play(hinted[0])
        elif len(moves) > 1 and table.shown.origin.exercise:
            self._hold(pile, size)  # the choice is the exercise, so it is not made for the player
        elif move := taps.best_move(game, position, pile, size):
            self.play(move)
        elif taps.has_a_choice_of_partners(game, position, pile):
            self._hold(pile, size)
        else:
            table.refuse(taps.why_no_best_move(game, position, pile, size), pile, size)

    def pick_up(self, pile: str, size: int) -> None:
        """Where cards only ever leave the table, one is held only to choose its partner."""
        game, position = self._table.game, self._table.position
        self.release()
        if self._turns_stock(pile) or not self._can_lift(pile, size):
            return
        moves = taps.moves_of(game, position, pile, size)
        if game.foundations or any(len(game.home.piles_of(move)) > 1 for move in moves):
            self._hold(pile, size)
        else:
            self.play_best(pile, size)

    def draw(self) -> None:
        self.play(taps.stock_move(self._table.game, self._table.position))

    def drop(self, source: str, size: int, touched: Sequence[str]) -> None:
        """Ends a drag. `touched` are the piles under the cards, the most overlapped first."""
        game, position = self._table.game, self._table.position
        legal = taps.moves_of(game, position, source, size)
        moves = [taps.move_onto(source, pile, size) for pile in touched if pile != source]
        if source in FOUNDATIONS:
            moves = [move for move in moves if move.target in game.columns]
        if allowed := [move for move in moves if move in legal]:
            self.play(allowed[0])
        elif not game.foundations and Move(source, HOME) in legal:  # it has no pile to aim for
            self.play(Move(source, HOME))
        elif (source, *touched[:1]) == (STOCK, WASTE):
            self.play(DRAW)
        elif moves and touched[0] != source and moves[0].target != STOCK:
            self.play(moves[0])  # to be told why not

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

    def _hold(self, pile: str, size: int) -> None:
        game, position = self._table.game, self._table.position
        self.held = pile, size
        targets = taps.moves_by_target(game, position, pile, size)
        if not targets:
            ways = say("Can go to no pile.")
        elif game.foundations:
            ways = say("Can go to {piles}.", piles=listed(map(pile_name, targets)))
        else:
            partners = (
                say("the {card} in {pile}", card=position.cards_at(at)[-1], pile=pile_name(at))
                for at in targets
            )
            ways = say("Pairs with {cards}.", cards=listed(partners))
        picked = say("Picked up {cards}.", cards=name_run(position, pile, size))
        self._table.announce(joined(picked, ways))

    def _is_hinted(self, move: Move) -> bool:
        """A pair is the same either way round."""
        both_ways = (move, between(move.target, move.source, move.size))
        return any(hinted in both_ways for hinted in self._table.hinted[:1])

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
        table = self._table
        is_hinted = any(move in STOCK_MOVES for move in self._table.hinted[:1])
        turns = pile == STOCK and (is_hinted or taps.turns_stock(table.game, table.position))
        if turns:
            self.draw()
        return turns

    def _moves_after(self, move: Move) -> list[Move]:
        """Safe cards go home if the player wants, but not one just taken back, nor off a hint."""
        table, hinted = self._table, self._table.hinted
        if not table.player.settings.is_on("auto_home") or move.source in FOUNDATIONS:
            return []
        moves = safe_moves(table.game, table.game.apply_unchecked(table.position, move))
        if move in hinted[:1]:
            pairs = enumerate(zip(moves, hinted[1:], strict=False))
            return moves[: next((index for index, (a, b) in pairs if a != b), len(moves))]
        return moves
