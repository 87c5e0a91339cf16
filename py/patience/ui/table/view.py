"""Draws what the dealer reports. It holds no game and decides nothing."""

from __future__ import annotations

from collections.abc import Iterator

from patience.dealer import Dealer
from patience.dealer.scene import Scene
from patience.narration.piles import cards_on_show
from patience.play.taps import moves_by_target, target_pile
from patience.rules.notation import STOCK, STOCK_MOVES, Move
from patience.table.events import Announced, Event, Opened, Refused, Shifted
from patience.ui.platform.dom import Element, set_attribute
from patience.ui.table.board import Board
from patience.ui.table.notice import Notice
from patience.ui.table.sound import Sounds
from patience.ui.table.status import Status
from patience.ui.table.timeline import TimelineView
from patience.words import Words


class View:
    def __init__(self, dealer: Dealer) -> None:
        self._dealer = dealer
        self.board = Board()
        self.sounds = Sounds()
        self.notice = Notice(lambda: dealer.tell(None))
        self.cascade_ms = 0.0  # how long the last move's cards take to set off
        self._status = Status(dealer, self.board.element)
        self._timeline = TimelineView(dealer.tick)
        self._marks: object = None
        self._news: list[Words] = []

    def show(self, events: list[Event]) -> None:
        scene = self._dealer.scene
        if scene is None:
            if error := self._dealer.error:
                self.board.clear()
                self.notice.show(None)
                self._timeline.show(None)
                self._status.show_error(error)
            return
        self._move_cards(scene, events)
        for event in events:
            self._react(event)
        self._mark(scene)
        self.notice.show(scene)
        self._timeline.show(scene)
        self._status.show(scene)

    def catch_up(self) -> None:
        """What the frame of a move does not need."""
        self.board.settle_fans()
        self.board.marks.sweep()
        self.board.name_piles()
        news, self._news = self._news, []
        for words in news:
            self.notice.announce(words)

    def _move_cards(self, scene: Scene, events: list[Event]) -> None:
        board = self.board
        dealt = [event for event in events if isinstance(event, Opened) and event.has_new_cards]
        if dealt:
            self._marks = None
            board.deal(scene.game, scene.position, animate=dealt[-1].is_dealt)
        elif scene.position != board.position:
            if scene.game.is_won(board.position):
                board.motion.stop()  # the celebration
            self.cascade_ms = board.show(scene.position)

    def _react(self, event: Event) -> None:
        board = self.board
        match event:
            case Opened(has_new_cards=True, is_dealt=True):
                self.sounds.play("deal")
            case Shifted(is_play=True, went_home=went_home):
                self.sounds.play("home" if went_home else "move")
            case Refused(pile, size):
                if pile in board.piles:
                    board.motion.shake(self._cards(pile, size))
                self.sounds.play("refuse")
            case Announced(words):
                self._news.append(words)

    def _mark(self, scene: Scene) -> None:
        shown = scene.held, scene.pointed, scene.made, scene.message.named
        marks = (*shown, scene.position) if any(shown) else ()
        if marks == self._marks:
            return
        self._marks, board = marks, self.board
        targets = moves_by_target(scene.game, scene.position, *scene.held) if scene.held else {}
        board.marks.put("held", self._cards(*scene.held) if scene.held else ())
        board.marks.put("target", board.top_elements(targets))
        cards, places = self._ends_of(scene, scene.pointed)
        board.marks.put("hinted", cards)
        board.marks.put("hint-target", places)
        cards, places = self._ends_of(scene, scene.made)
        board.marks.put("made", cards)
        board.marks.put("made-target", places)
        board.marks.put("named", self._named(scene))
        set_attribute(board.element, "data-hint", scene.pointed and str(scene.pointed))

    def _named(self, scene: Scene) -> Iterator[Element]:
        """The cards that the message speaks of. Of two equal ones in a pile, it is the upper."""
        for pile, card in scene.message.named:
            face_up = cards_on_show(scene.game, scene.position, pile)
            sprites = self.board.top_cards(pile, face_up)
            yield from [sprite.element for sprite in sprites if sprite.card == card][-1:]

    def _ends_of(self, scene: Scene, move: Move | None) -> tuple[list[Element], list[Element]]:
        """A move's cards, and what they go onto."""
        if move is None:
            return [], []
        board = self.board
        if move in STOCK_MOVES:
            has_button = board.geometry.draw_button is not None
            return [board.draw_button.element if has_button else board.top_element(STOCK)], []
        size = move.size if move.source in scene.game.columns else 1
        return self._cards(move.source, size), board.top_elements(
            [target_pile(scene.game, scene.position, move)]
        )

    def _cards(self, pile: str, size: int) -> list[Element]:
        return [sprite.element for sprite in self.board.top_cards(pile, size)]
