"""The classes that mark cards and piles: held, hinted, a place to go."""

from __future__ import annotations

from collections.abc import Iterable

from patience.ui.platform.dom import Element


class Marks:
    def __init__(self) -> None:
        self._marked: dict[str, list[Element]] = {}
        self._outdated: set[str] = set()

    def put(self, name: str, elements: Iterable[Element] = ()) -> None:
        """Gives a class to these elements and takes it from all others."""
        self._outdated.discard(name)
        for element in self._marked.pop(name, ()):
            element.classList.remove(name)
        self._marked[name] = list(elements)
        for element in self._marked[name]:
            element.classList.add(name)

    def outdate(self, name: str) -> None:
        """The class stays until `sweep`, as taking it off redraws each card that has it."""
        self._outdated.add(name)

    def sweep(self) -> None:
        for name in tuple(self._outdated):
            self.put(name)

    def forget(self) -> None:
        self._marked.clear()
