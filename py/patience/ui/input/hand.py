"""Cards that have been picked up and not yet put down, by pointer, keyboard or screen reader."""

from __future__ import annotations

from patience.narration.moves import capitalised, name_run
from patience.play import taps
from patience.rules.notation import STOCK, Move
from patience.rules.pile_names import pile_name
from patience.ui.game_table import GameTable


class Hand:
    def __init__(self, table: GameTable) -> None:
        self._table = table
        self.held: tuple[str, int] | None = None
        table.on_change.append(self.release)
        table.on_close.append(self.release)

    def tap(self, pile: str, size: int) -> None:
        """`size` is 0 for a tap beside the pile's cards."""
        if self.held and pile != STOCK:
            self.put_down(pile)
        elif pile == STOCK or size:
            selects = self._table.player.settings.is_on("tap_selects")
            (self.pick_up if selects else self.play_best)(pile, size)

    def play_best(self, pile: str, size: int) -> None:
        table = self._table
        self.release()
        if self._turns_stock(pile) or not self.can_lift(pile, size):
            return
        move = taps.best_move(table.game, table.position, pile, size)
        if table.hinted and (table.hinted.source, table.hinted.size) == (pile, size):
            move = table.hinted if table.hinted.target != STOCK else move
        if move:
            table.play(move)
        else:
            card = table.position.cards_at(pile)[-size]
            table.refuse(f"The {card.name} has nowhere to go.", pile, size)

    def pick_up(self, pile: str, size: int) -> None:
        table = self._table
        self.release()
        if self._turns_stock(pile) or not self.can_lift(pile, size):
            return
        self.held = pile, size
        table.board.mark("held", (sprite.element for sprite in table.board.top_cards(pile, size)))
        targets = self.show_targets(pile, size)
        places = ", ".join(pile_name(target).english for target in targets) or "no pile"
        cards = name_run(table.position, pile, size)
        table.notice.announce(f"Picked up {cards}. Can go to {places}.")

    def put_down(self, pile: str, *, any_size: bool = False) -> None:
        """With `any_size`, as many of the source's cards move as the pile takes."""
        assert self.held
        table, (source, size) = self._table, self.held
        self.release()
        if pile == source:
            table.notice.announce(f"{capitalised(name_run(table.position, pile, size))} put back.")
            return
        move = taps.move_onto(source, pile, size)
        table.play(taps.fitted(table.game, table.position, move) if any_size else move)

    def release(self) -> None:
        self.held = None
        self._table.board.mark("held")
        self._table.board.mark("target")

    def can_lift(self, pile: str, size: int) -> bool:
        """Says why not, if not."""
        table = self._table
        reason = table.game.why_stays(table.position, pile, size)
        if reason:
            table.refuse(str(reason), pile, size)
        return not reason

    def moves(self, pile: str, size: int) -> dict[str, Move]:
        """The legal moves of these cards, by the pile that they would be put on."""
        table = self._table
        moves = taps.moves_of(table.game, table.position, pile, size)
        return {taps.target_pile(table.position, move): move for move in moves}

    def show_targets(self, pile: str, size: int) -> list[str]:
        board, targets = self._table.board, list(self.moves(pile, size))
        board.mark("target", map(board.top_element, targets))
        return targets

    def _turns_stock(self, pile: str) -> bool:
        if pile == STOCK:
            self._table.play(taps.stock_move(self._table.game, self._table.position))
        return pile == STOCK
