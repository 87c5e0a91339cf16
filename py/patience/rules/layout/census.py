"""Is every card of the deck in a layout once?"""

from __future__ import annotations

from collections import Counter

from patience.errors import LayoutError
from patience.rules.card_names import SUIT_NAMES
from patience.rules.cards import ACE, KING, SUITS, UNKNOWN, Card, Cards
from patience.rules.game import Game
from patience.rules.layout.parts import Entry, Layout, Where, fault
from patience.rules.values.home import Foundations
from patience.words import Words, joined, listed, say, say_counted

_MOST_NAMED = 8


def home_heights(game: Game, layout: Layout) -> tuple[int, ...]:
    heights = [0 for _ in SUITS]
    for suit, height in layout.foundations:
        where = layout.wheres["foundations"]
        if isinstance(game.home, Foundations) and heights[suit]:
            raise fault(where, say("the {suit} foundation is given twice.", suit=SUIT_NAMES[suit]))
        if not isinstance(game.home, Foundations) and height % KING:
            reason = say("only whole runs go home in {game}: write S-K for each.", game=game.title)
            raise fault(where, reason)
        heights[suit] += height
    return tuple(max(height, ACE) if game.home.aces_first else height for height in heights)


class Census:
    def __init__(self, game: Game, layout: Layout) -> None:
        self._game = game
        self._layout = layout
        self._home = layout.wheres.get("foundations", 0)
        self.heights = home_heights(game, layout)
        entries = [
            Entry(Card(n % KING + 1, suit), self._home)
            for suit, height in enumerate(self.heights)
            for n in range(height)
        ]
        entries += filter(None, layout.cells)
        for pile in (layout.stock, layout.waste, *layout.columns):
            entries += pile.entries
        entries.sort(key=lambda entry: entry.where if isinstance(entry.where, int) else 0)
        self._named = [entry for entry in entries if entry.card != UNKNOWN]
        self.unknown = len(entries) - len(self._named)
        unnamed = Counter(game.deck) - Counter(entry.card for entry in self._named)
        self.unnamed: Cards = tuple(unnamed.elements())
        self.is_short = len(self.unnamed) > self.unknown

    def check(self) -> None:
        self.check_surplus()
        if lack := self.lack():
            raise LayoutError(self._with_short_line(lack))

    def check_surplus(self) -> None:
        deck = Counter(self._game.deck)
        seen: dict[Card, list[Where]] = {}
        for card, where, _ in self._named:
            earlier = seen.setdefault(card, [])
            if len(earlier) == deck[card]:
                raise LayoutError(joined(self._surplus(card, where, earlier).words, self.lack()))
            earlier.append(where)

    def lack(self) -> Words | None:
        missing = self.unnamed
        if len(missing) == self.unknown:
            return None
        if self.unknown:
            return say_counted(
                "The layout has {count} unknown card (??), but leaves {unnamed} unnamed.",
                "The layout has {count} unknown cards (??), but leaves {unnamed} unnamed.",
                self.unknown,
                unnamed=len(missing),
            )
        codes = " ".join(map(str, missing[:_MOST_NAMED]))
        if len(missing) == 1:
            return say("The {card} ({code}) is missing.", card=missing[0], code=codes)
        if len(missing) > _MOST_NAMED:
            return say(
                "{total} cards are missing: {codes} and more.", total=len(missing), codes=codes
            )
        return say("{total} cards are missing: {codes}.", total=len(missing), codes=codes)

    def _surplus(self, card: Card, where: Where, earlier: list[Where]) -> LayoutError:
        game, code = self._game, str(card)
        if not earlier:
            reason = say(
                "the {card} ({code}) is not used in {game}.", card=card, code=code, game=game
            )
        elif len(earlier) > 1:
            reason = say(
                "the {card} ({code}) is there more than {copies} times.",
                card=card,
                code=code,
                copies=len(earlier),
            )
            where = _any_of([entry.where for entry in self._named if entry.card == card])
        elif not earlier[0]:
            reason = say(
                "the {card} ({code}) is there twice, "
                "as the aces start on the foundations in {game}.",
                card=card,
                code=code,
                game=game.title,
            )
        elif not isinstance(earlier[0], int):
            reason = say(
                "the {card} ({code}) is there twice: see also {place}.",
                card=card,
                code=code,
                place=earlier[0],
            )
        elif earlier[0] == self._home:
            reason = say(
                "the {card} ({code}) is there twice: it is also on its foundation, line {line}.",
                card=card,
                code=code,
                line=str(earlier[0]),
            )
        else:
            reason = say(
                "the {card} ({code}) is there twice: it is also on line {line}.",
                card=card,
                code=code,
                line=str(earlier[0]),
            )
        return fault(where, reason)

    def _with_short_line(self, lack: Words) -> Words:
        """A missing card has no line, but an opening deal shows which line is the wrong size."""
        deal, layout = self._game.deal(1), self._layout
        pairs = zip([layout.stock, *layout.columns], [deal.stock, *deal.columns], strict=True)
        odd = [(pile, len(dealt)) for pile, dealt in pairs if len(pile.entries) != len(dealt)]
        if len(odd) != 1:
            return lack
        (where, entries), size = odd[0]
        is_one_line = isinstance(where, int) and all(entry.where == where for entry in entries)
        if not (where and is_one_line) or size - len(entries) != len(self.unnamed) - self.unknown:
            return lack
        if len(self.unnamed) == 1 and not self.unknown:
            return say(
                "The {card} ({code}) is missing, perhaps from line {line}, "
                "which has {found} where a deal has {dealt}.",
                card=self.unnamed[0],
                code=str(self.unnamed[0]),
                line=str(where),
                found=len(entries),
                dealt=size,
            )
        hint = say(
            "Look at line {line}, which has {found} where a deal has {dealt}.",
            line=str(where),
            found=len(entries),
            dealt=size,
        )
        return joined(lack, hint)


def _any_of(wheres: list[Where]) -> Where:
    """Nothing shows which of several copies is the wrong one."""
    places = list(dict.fromkeys(wheres))[: _MOST_NAMED + 1]
    if len(places) == 1:
        return places[0]
    names = listed(str(place) if isinstance(place, int) else place for place in places)
    return say("Lines {lines}", lines=names) if isinstance(places[0], int) else names
