"""What the page that embeds the game allows."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from patience.play.origin import is_switched_on


class Terms(NamedTuple):
    is_locked: bool = False  # there is no way to another game or deal
    allows_help: bool = True

    @classmethod
    def of(cls, parameters: Mapping[str, str]) -> Terms:
        return cls(
            is_switched_on(parameters.get("locked")), is_switched_on(parameters.get("help", ""))
        )

    def parameters(self) -> dict[str, str]:
        locked = {"locked": "1"} if self.is_locked else {}
        return locked if self.allows_help else locked | {"help": "off"}
