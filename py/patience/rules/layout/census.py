"""Is every card of the deck in a layout once?"""

from __future__ import annotations

from collections import Counter

from patience.errors import LayoutError
from patience.rules.card_names import SUIT_NAMES
from patience.rules.cards import ACE, KING, SUITS, UNKNOWN, Card, Cards
from patience.rules.game import Game
from patience.rules.layout.parts import Entry, Layout, Where, fault
from patience.rules.notation import FOUNDATIONS
from patience.rules.position import Position
from patience.words import Words, joined, listed, say, say_counted

_MOST_NAMED = 8


def home_parts(game: Game, layout: Layout) -> Position:
    """A position with no cards but those on the foundations."""
    base, tops = _base(game, layout), [[0, 0] for _ in SUITS]
    where = layout.wheres.get("foundations", 0)
    for suit, rank in layout.foundations:
        if game.home.builds_up and all(tops[suit][: 1 + game.has_twins]):
            if game.has_twins:
                raise fault(where, say("a suit has only two foundations."))
            raise fault(where, say("the {suit} foundation is given twice.", suit=SUIT_NAMES[suit]))
        if game.home.builds_up:
            tops[suit] = sorted([tops[suit][0], rank and (rank - base) % KING + 1], reverse=True)
        elif rank % KING:
            reason = say("only whole runs go home in {game}: write S-K for each.", game=game.title)
            raise fault(where, reason)
        else:
            tops[suit][0] += rank
    # The cards that every deal starts at home need no mention, unless they may have come back.
    back: Counter[Card] = Counter()
    if game.home.takes_back:
        back.update(game.deck if layout.foundations else (e.card for e in _entries(layout)))
    for card, copies in (Counter(game.rules.cards_dealt_home) - back).items():
        for pile in range(copies if game.home.builds_up else 0):
            tops[card.suit][pile] = tops[card.suit][pile] or 1
    seconds = tuple(second for _, second in tops)
    return game.laid_open([])._replace(
        foundations=tuple(map(sum, tops)), second_foundations=seconds, base=base
    )


def _base(game: Game, layout: Layout) -> int:
    if game.home.builds_up and game.home.first_card == "dealt":
        if not layout.base:
            reason = say("Write the rank that the foundations start from, as in Base: 8.")
            raise LayoutError(reason)
        if not (game.home.takes_back or any(rank for _, rank in layout.foundations)):
            raise LayoutError(say("Name the card that was dealt to the foundations."))
        return layout.base
    base = game.deal(1).base if game.has_base else ACE
    if layout.base not in (0, base):
        reason = say("the foundations do not start from that rank in {game}.", game=game.title)
        raise fault(layout.wheres["base"], reason)
    return base


def _entries(layout: Layout) -> list[Entry]:
    piles = (layout.stock, layout.waste, *layout.columns)
    singles = filter(None, layout.cells + layout.reserve)
    return [*singles, *(entry for pile in piles for entry in pile.entries)]


class Census:
    def __init__(self, game: Game, layout: Layout) -> None:
        self._game = game
        self._layout = layout
        self._home = layout.wheres.get("foundations", 0)
        self.home = home_parts(game, layout)
        at_home = (card for pile in FOUNDATIONS for card in self.home.cards_at(pile))
        entries = [*(Entry(card, self._home) for card in at_home), *_entries(layout)]
        entries.sort(key=lambda entry: entry.where if isinstance(entry.where, int) else 0)
        self._named = [entry for entry in entries if entry.card != UNKNOWN]
        self.unknown = len(entries) - len(self._named)
        unnamed = Counter(game.deck) - Counter(entry.card for entry in self._named)
        self.unnamed: Cards = tuple(unnamed.elements())
        self.is_short = len(self.unnamed) > self.unknown

    def checked_home(self) -> Position:
        """A position of the cards that have left play, once the others are all accounted for."""
        self.check_surplus()
        if self._game.home.takes_pairs:
            gone = _gone_in_pairs(self)
            counts = tuple(sum(card.suit == suit for card in gone) for suit in SUITS)
            return self.home._replace(foundations=counts)
        if lack := self.lack():
            raise LayoutError(lack if self._game.places else self._with_short_line(lack))
        return self.home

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
        elif not earlier[0] and game.home.aces_first:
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
        elif not earlier[0]:
            reason = say("the {card} ({code}) is already on its foundation.", card=card, code=code)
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


def _gone_in_pairs(census: Census) -> Cards:
    """With unknown cards, only their number is certain."""
    ranks = Counter(card.rank for card in census.unnamed)
    odd = [rank for rank in range(1, KING) for _ in range(ranks[rank] - ranks[KING - rank])]
    if len(odd) > census.unknown:
        codes = " ".join(str(card) for card in census.unnamed if card.rank == odd[0])
        raise LayoutError(
            say(
                "The cards left out cannot all have gone in pairs: one of {codes} is missing.",
                codes=codes,
            )
        )
    if census.unknown > len(census.unnamed) and (lack := census.lack()):
        raise LayoutError(lack)
    return census.unnamed[census.unknown :]


def _any_of(wheres: list[Where]) -> Where:
    """Nothing shows which of several copies is the wrong one."""
    places = list(dict.fromkeys(wheres))[: _MOST_NAMED + 1]
    if len(places) == 1:
        return places[0]
    names = listed(str(place) if isinstance(place, int) else place for place in places)
    return say("Lines {lines}", lines=names) if isinstance(places[0], int) else names
