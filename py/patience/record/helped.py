"""The cards that help has shown. That is known for good, in every game that has those cards."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from math import comb, log2
from string import ascii_letters
from typing import Literal

from patience.games import SiteGame
from patience.play.attempt import Attempt
from patience.play.origin import Origin, fingerprint
from patience.record.attempts import help_key
from patience.record.merging import lean
from patience.record.records import Records
from patience.record.store import Record
from patience.rules.cards import KING, UNKNOWN, Card
from patience.rules.position import Position
from patience.rules.shuffle import Deal

Kind = Literal["hint", "coach"]  # the coach stands for a review, a solution and advice too

_UNSEEN = "?"
_ENOUGH_BITS = 20  # so two unrelated shuffles are taken for one less than once in a million


class Helped:
    def __init__(self, records: Records) -> None:
        self._records = records
        self._matches: dict[tuple[str, str], bool] = {}

    def of_deal(
        self, game: SiteGame, deal: Deal, kind: Kind, at: int, practice: Iterable[Origin] = ()
    ) -> tuple[str, Record]:
        """The record of help with a deal. `practice` are the games that the player agreed to."""
        fact = {kind: at} | lean({"practice": {origin.key: at for origin in practice}})
        return help_key(game.family, deal), fact

    def of_layout(
        self, game: SiteGame, seen: Position, kind: Kind, at: int
    ) -> tuple[str, Record] | None:
        """The record of help with cards of no known deal, unless they are too few to tell by.

        The positions of one game mostly share a record.
        """
        if not resembles(cards := written(seen), cards):
            return None
        for key, fact in self._layouts(game).items():
            if resembles(cards, fact["cards"]):
                return key, {kind: at, "cards": fact["cards"]}
        key = layouts_prefix(game) + fingerprint(" ".join(cards))
        return key, {kind: at, "cards": cards}

    def is_practice(self, origin: Origin) -> bool:
        return origin.key in self._of_deal(origin).get("practice", ())

    def mark(self, attempt: Attempt, *, by_layouts: bool) -> None:
        """Gives an attempt the help that its cards have had. To look `by_layouts` takes longer."""
        facts = [self._of_deal(attempt.origin)]
        attempt.was_made_practice |= attempt.key in facts[0].get("practice", ())
        for key, fact in self._layouts(attempt.game).items() if by_layouts else ():
            if (key, attempt.key) not in self._matches:
                start = written(attempt.positions[0])
                self._matches[key, attempt.key] = resembles(fact["cards"], start)
            if self._matches[key, attempt.key]:
                facts.append(fact)
        attempt.hints = attempt.hints or int(any("hint" in fact for fact in facts))
        attempt.was_coached |= any("coach" in fact for fact in facts)

    def _of_deal(self, origin: Origin) -> Record:
        return (origin.deal and self._records.get(help_key(origin.game.family, origin.deal))) or {}

    def _layouts(self, game: SiteGame) -> dict[str, Record]:
        return self._records.help_under(layouts_prefix(game))


def layouts_prefix(game: SiteGame) -> str:
    return help_key(game.family, "layouts")


def written(position: Position) -> list[str]:
    """The waste, the stock, any reserve and each column, with a letter for a card."""
    piles = (position.waste, position.stock, position.reserve, *position.columns)
    return ["".join(map(_letter, pile)) for pile in piles]


def resembles(later: Sequence[str], earlier: Sequence[str]) -> bool:
    """Do too many cards of `later` still lie as they did in `earlier` for that to be chance?

    It weighs the odds against a fresh shuffle. The columns may have been put in another order.
    """
    (waste, stock, *columns), (old_waste, old_stock, *old_columns) = later, earlier
    if len(columns) != len(old_columns):
        return False
    kinds = max(KING, len(set("".join((*later, *earlier))) - {_UNSEEN}))
    odds = [[_column_odds(column, old, kinds) for old in old_columns] for column in columns]
    in_order = sum(log2(row[index]) for index, row in enumerate(odds))
    in_any_order = sum(log2(sum(row) / len(row)) for row in odds)
    talons = (_talon_bits(cards, old_waste + old_stock, kinds) for cards in (waste + stock, stock))
    return max(in_order, in_any_order) + max(talons) >= _ENOUGH_BITS


def _column_odds(column: str, old: str, kinds: int) -> float:
    """Supposes that each card from the bottom up is as likely as not to have stayed."""
    odds, stayed = 0.0, 1.0
    for card, old_card in zip(column, old, strict=False):
        if _UNSEEN not in (card, old_card):
            odds += stayed / 2
            if card != old_card:
                return odds
            stayed *= kinds / 2
    return odds + stayed


def _talon_bits(talon: str, old: str, kinds: int) -> float:
    """Play takes cards out of the stock, and leaves the rest in their order."""
    cards, left = talon.replace(_UNSEEN, ""), iter(old)
    if not (cards and all(card in left for card in cards)):
        return 0
    return max(0, len(cards) * log2(kinds) - log2(comb(len(old), len(cards))) - 1)


def _letter(card: Card) -> str:
    return _UNSEEN if card == UNKNOWN else ascii_letters[card.suit * KING + card.rank - 1]
