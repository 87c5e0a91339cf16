"""The work that can be asked of the worker."""

from __future__ import annotations

from collections.abc import Callable, Generator
from enum import Enum
from importlib import import_module
from typing import Any, NamedTuple

from patience.rules.game import Game
from patience.rules.position import Position


class Task(Enum):
    """Each names a generator of `(game, position, *details)`, which is loaded only to be run."""

    SOLVE = "patience.engines.solver:solving"
    SHORTEN = "patience.engines.solver:shortening"
    CLOSEST = "patience.engines.solver:closest"
    DEAD_END = "patience.help.prover:find_dead_end"
    WHY = "patience.help.reasons:why_lost"
    PLAN = "patience.help.fairness:plan_fairly"
    OTHERS = "patience.help.fairness:find_others"
    RULE = "patience.help.fairness:rule_on"
    HIGHLIGHTS = "patience.help.highlights:find_highlights"
    STUDY = "patience.help.progress.grading:study"
    # The position of each of these is the masked one.
    MARK = "patience.help.fairness:mark"
    ADVISE = "patience.engines.adviser:advise_steps"
    APPRAISE = "patience.engines.adviser:appraise_steps"
    CHANCE = "patience.engines.adviser:chance_steps"


class Question(NamedTuple):
    """Work that somebody is waiting for."""

    task: Task
    game: Game
    position: Position
    details: tuple[Any, ...] = ()

    def start(self) -> Generator[None, None, Any]:
        module, name = self.task.value.split(":")
        work: Callable[..., Generator[None, None, Any]] = getattr(import_module(module), name)
        return work(self.game, self.position, *self.details)
