"""The piles and cards in the page. It shows any position, and animates the difference."""

from __future__ import annotations

from collections.abc import Iterable

import js

from patience.games import SiteGame
from patience.rules.cards import Card
from patience.rules.notation import PLACES, STOCK
from patience.rules.position import Position
from patience.ui.platform.dom import Element, by_id, set_attribute
from patience.ui.table.departures import Departures, exit_of
from patience.ui.table.geometry import Geometry, Point
from patience.ui.table.layout import lay_out
from patience.ui.table.marks import Marks
from patience.ui.table.motion import Motion
from patience.ui.table.slides import Journey, is_cascade, slide_in_turn, slide_together
from patience.ui.table.sprites import DrawButton, Pile, Sprite

_CASCADE_MS, _DEAL_MS = 1300, 450
_SEEN_IN_A_STACK = 3


class Board:
    def __init__(self) -> None:
        self.element = by_id("table")
        self.motion = Motion(self.element)
        self.piles: dict[str, Pile] = {}
        self.mirrored = False
        self.large_print = False
        self.tray_on_top = False
        self.draw_button = DrawButton()
        self.marks = Marks()
        self.geometry: Geometry
        self.position: Position
        self._size = self._measure()
        self._window: Point = (0, 0)
        self._usual_height = 0.0  # the most that the table has had in a window of this size
        self._unsettled: set[str] = set()
        self._unnamed: set[str] = set()
        self._departures = Departures(self.motion)
        self._top_z = 0
        self._framed = ""
        self._is_dealt = False

    def deal(self, game: SiteGame, position: Position, *, animate: bool) -> None:
        """Clears the table and lays out a new game."""
        self.settle_fans()
        self.motion.stop()
        self.marks.forget()
        self._top_z = 0
        self.piles = {name: Pile(name) for name in game.piles}
        self._fit(self._lay_out(game))
        self._departures.sweep()
        self.element.replaceChildren(
            *(self.piles[name].element for name in self.geometry.spots),
            *([self.draw_button.element] if self.geometry.draw_button else []),
            self._departures.element,
        )
        self._is_dealt = False
        self._arrange(position, animate and self.motion.is_wanted, _DEAL_MS)
        self._is_dealt = True

    def clear(self) -> None:
        self.settle_fans()
        self.piles = {}
        self.element.replaceChildren()

    def show(self, position: Position) -> float:
        """Returns how many milliseconds pass before the last card sets off."""
        self.spread(None)
        spread_ms = _CASCADE_MS if is_cascade(self.position, position) else 0
        return self._arrange(position, self.motion.is_wanted, spread_ms)

    def settle_fans(self) -> None:
        """A fan that a move has tightened or opened starts to glide one frame after the move.

        In that frame its cards would not yet have left their old places anyway.
        """
        names, self._unsettled = self._unsettled, set()
        if names:
            self.element.removeAttribute("data-settling")
            slide_together(self.motion, [it for name in names for it in self._fill(name, {})])

    def spread(self, card: tuple[str, int] | None) -> None:
        """Opens a tight column round a card, counted from its bottom, and closes any other."""
        before = self.geometry.spread
        if card != before:
            self.geometry = self.geometry._replace(spread=card)
            for pile in {it[0] for it in (before, card) if it} & self.piles.keys():
                self.put_back(pile)

    def name_piles(self) -> None:
        """For screen readers, of the piles that have changed. No frame needs to wait for this."""
        names, self._unnamed = self._unnamed, set()
        if not names.isdisjoint(PLACES):  # a place's name tells what covers it
            names.update(PLACES)
        for name in names & self.piles.keys():
            self.piles[name].describe(self.geometry.game, self.position)

    def has_resized(self) -> bool:
        return self._measure() != self._size

    def refit(self) -> None:
        self._size = self._measure()
        self.settle_fans()
        if self.piles and (geometry := self._lay_out(self.geometry.game)) != self.geometry:
            self.motion.stop()
            self._fit(geometry)
            self._arrange(self.position, False, 0)

    def celebrate(self) -> None:
        """With the whole deck, whatever has left the table."""
        sprites = [sprite for pile in self.piles.values() for sprite in pile.sprites[::-1]]
        for sprite in sprites:
            sprite.bury(sprite.is_buried, is_seen_flying=True)
        here = {sprite.card for sprite in sprites}
        gone = [card for card in self.geometry.game.deck if card not in here]
        cards = [(sprite.element, sprite.at) for sprite in sprites]
        self.motion.celebrate(
            cards + self._departures.bring_back(gone, self.geometry), self.geometry
        )

    def top_cards(self, pile: str, size: int) -> list[Sprite]:
        return self.piles[pile].sprites[-size:] if size else []

    def top_element(self, pile: str) -> Element:
        """The top card, or the empty pile."""
        sprites = self.piles[pile].sprites
        return sprites[-1].element if sprites else self.piles[pile].element

    def top_elements(self, piles: Iterable[str]) -> list[Element]:
        """Of those piles that the game has."""
        return [self.top_element(pile) for pile in piles if pile in self.piles]

    def lift(self, sprite: Sprite) -> None:
        self._top_z += 1
        sprite.z = sprite.style.zIndex = self._top_z

    def put(self, sprite: Sprite, at: Point) -> None:
        spot = self.geometry.spots[sprite.pile]
        sprite.at = at
        sprite.style.translate = f"{at[0] - spot.x:.1f}px {at[1] - spot.y:.1f}px"

    def put_back(self, pile: str) -> None:
        """Slides a pile's cards to where they belong, as after a drag."""
        journeys = self._fill(pile, {})
        self._restack_after(pile)
        if self.motion.is_wanted:
            slide_together(self.motion, journeys)

    def frame(self, pile: str, size: int) -> None:
        """Fits a pile's button, and so the focus ring, round its top `size` cards."""
        self._framed = pile
        offsets = self.geometry.fan(self.position, pile).offsets[-size:] or [(0, 0)]
        (x, y), (last_x, last_y) = offsets[0], offsets[-1]
        self.piles[pile].button.style.cssText = (
            f"translate:{min(x, last_x)}px {y}px;"
            f"--wider:{abs(last_x - x):.1f}px;--taller:{last_y - y:.1f}px"
        )

    def _restack_after(self, pile: str) -> None:
        """A card that comes back to a place goes under the places that overlap it."""
        if pile in PLACES and self._is_dealt:
            places = self.geometry.game.tableau
            for later in places[places.index(pile) + 1 :]:
                for sprite in self.piles[later].sprites:
                    self.lift(sprite)

    def _measure(self) -> Point:
        return self.element.clientWidth, self.element.clientHeight

    def _lay_out(self, game: SiteGame) -> Geometry:
        window = js.innerWidth, js.innerHeight
        self._usual_height = max(self._size[1], self._usual_height if window == self._window else 0)
        self._window = window
        return lay_out(
            game,
            *self._size,
            mirrored=self.mirrored,
            large_print=self.large_print,
            tray_on_top=self.tray_on_top,
            usual_height=self._usual_height,
        )

    def _fit(self, geometry: Geometry) -> None:
        self.geometry = geometry
        self.element.style.cssText = (
            f"--card-w:{geometry.card_width}px;--card-h:{geometry.card_height}px"
        )
        for name, spot in geometry.spots.items():
            pile = self.piles[name]
            pile.place(spot)
            for sprite in pile.sprites:
                self.put(sprite, sprite.at)
        if geometry.draw_button:
            self.draw_button.place(geometry.draw_button)

    def _arrange(self, position: Position, animate: bool, spread_ms: float) -> float:
        self.position, game = position, self.geometry.game
        in_turn = animate and spread_ms > 0
        loose: dict[Card, list[Sprite]] = {}
        changed = []
        for name, pile in self.piles.items():
            cards = position.cards_at(name)
            # The stock's look depends on the waste and the pass too.
            turning = (position.pass_number, bool(position.waste)) if name == STOCK else None
            shown = cards, position.hidden_at(name), turning, game.is_covered(position, name)
            if shown != pile.shown:
                pile.shown = shown
                changed.append(name)
                kept = pile.common_length(cards)
                for sprite in pile.sprites[kept:]:
                    loose.setdefault(sprite.card, []).append(sprite)
                del pile.sprites[kept:]
        moves = [
            move
            for name in changed
            for move in self._fill(
                name, loose, in_turn=in_turn, may_wait=animate and self._is_dealt
            )
        ]
        if left_over := [sprite for sprites in loose.values() for sprite in sprites]:
            self._departures.see_off(left_over, self.geometry, animate)
        if self.geometry.draw_button and STOCK in changed:
            self.draw_button.label(game, position)
        self.element.toggleAttribute("data-settling", bool(self._unsettled))
        if not animate:
            return 0
        if in_turn:
            return slide_in_turn(self.motion, moves, spread_ms)
        slide_together(self.motion, moves)
        return 0

    def _fill(
        self,
        name: str,
        loose: dict[Card, list[Sprite]],
        *,
        in_turn: bool = False,
        may_wait: bool = False,
    ) -> list[Journey]:
        """Brings one pile up to date, and returns the cards that moved or turned.

        With `may_wait`, cards that only shift within their column are left to `settle_fans`.
        """
        pile, spot, position = self.piles[name], self.geometry.spots[name], self.position
        game, cards = self.geometry.game, position.cards_at(name)
        hidden = game.hidden_at(position, name)
        face, offsets, index_scale, hidden_count = self.geometry.fan(position, name)
        kept = len(pile.sprites)
        for card in cards[kept:]:
            pile.sprites.append(loose[card].pop() if loose.get(card) else self._new_sprite(card))
        journeys, arrivals = [], []
        for index, sprite in enumerate(pile.sprites):
            start, z_before = sprite.at, sprite.z
            at = spot.x + offsets[index][0], spot.y + offsets[index][1]
            arrives, turns = index >= kept, sprite.is_face_up != (index >= hidden)
            if may_wait and not (arrives or turns) and name in game.columns:
                if at != start:
                    self._unsettled.add(name)
                continue
            if arrives:
                sprite.pile = name
                arrivals.append(sprite.element)
                self.lift(sprite)
            if arrives or at != start:
                self.put(sprite, at)
            if turns:
                sprite.turn(index >= hidden)
            if arrives or turns:
                set_attribute(sprite.element, "data-at", sprite.is_face_up and name)
            has_set_off = arrives and at == start and self._is_dealt
            is_seen_flying = has_set_off or (in_turn and (turns or at != start or not arrives))
            above = index + _SEEN_IN_A_STACK
            buried = above < len(cards) and offsets[above] == offsets[index]
            sprite.bury(buried, is_seen_flying=is_seen_flying)
            if (turns or at != start) and not has_set_off:
                journeys.append(Journey(sprite, start, turns, z_before, index))
        if arrivals:
            pile.element.append(*arrivals)
            self._restack_after(name)
        if name not in self._unsettled:
            pile.set_face(face, index_scale)
        pile.label(game, position)
        pile.count_hidden(hidden_count)
        self._unnamed.add(name)
        if name == self._framed:
            self.frame(name, 1)
        return journeys

    def _new_sprite(self, card: Card) -> Sprite:
        """New cards are dealt from the stock, or from the near edge of the table."""
        geometry = self.geometry
        if self._is_dealt:  # so this one is coming back
            return Sprite(card, exit_of(geometry))
        stock = geometry.spots.get(STOCK)
        edge = (geometry.width - geometry.card_width) / 2, geometry.height - geometry.card_height
        return Sprite(card, stock[:2] if stock else edge)
