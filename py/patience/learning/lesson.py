"""The words of a lesson. Its position is found by screening/exercises."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from patience.words import Words


class Lesson(NamedTuple):
    """`task` and `slip` are given the exercise's cards, in order."""

    id: str  # a guide's strategy section names it as its `lesson`
    title: Words
    advice: Words
    task: Callable[..., Words]
    slip: Callable[..., Words]  # what is wrong with one of the exercise's traps
