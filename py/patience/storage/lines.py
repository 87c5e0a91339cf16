"""Which saved games pass through a position, so that help counts by whatever door it came."""

from __future__ import annotations

from collections.abc import Iterable

from patience.games import Position
from patience.rules.cards import UNKNOWN
from patience.storage.saves import Saves, Summary


class Lines:
    """Replays a save only when its moves have changed since it was last asked about."""

    def __init__(self, saves: Saves) -> None:
        self._saves = saves
        self._known: dict[str, tuple[str, frozenset[int]]] = {}

    def passing_through(self, saves: dict[str, Summary], positions: Iterable[Position]) -> set[str]:
        wanted = set(map(_sign, positions))
        return {key for key, save in saves.items() if not wanted.isdisjoint(self._of(key, save))}

    def _of(self, key: str, save: Summary) -> frozenset[int]:
        if key not in self._known or self._known[key][0] != save.moves:
            attempt = self._saves.load(key)
            line = attempt.positions if attempt else []
            self._known[key] = save.moves, frozenset([*map(_likeness, line), *map(_view, line)])
        return self._known[key][1]


def gives_away(seen: Position, position: Position) -> bool:
    """Is `seen`, which may have unknown cards, a picture of `position`?"""
    return _sign(seen) in (_likeness(position), _view(position))


def _sign(position: Position) -> int:
    return _view(position) if UNKNOWN in position.cards_in_play() else _likeness(position)


def _view(position: Position) -> int:
    """The same for positions whose cards on show are the same, draws and pile order aside."""
    pairs = zip(position.columns, position.hidden, strict=True)
    columns = sorted((down, cards[down:]) for cards, down in pairs)
    cells = sorted(filter(None, position.cells))
    return hash((*columns, *cells, position.cards_home, len(position.stock + position.waste)))


def _likeness(position: Position) -> int:
    """The same for positions that give each other away: draws, passes and pile order aside."""
    plain = position._replace(
        columns=tuple(sorted(position.columns)),
        hidden=(),
        cells=tuple(sorted(card for card in position.cells if card)),
        stock=position.waste + position.stock,
        waste=(),
        pass_number=1,
    )
    return hash(plain)
