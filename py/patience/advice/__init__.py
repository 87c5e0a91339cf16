"""Advice that does not peek: it is handed only what the player has seen. See docs/adviser.md."""

from patience.advice.adviser import advise_steps, appraise_steps, chance_steps
from patience.advice.appraisal import Appraisal, Estimate, Grade
from patience.advice.model import Advice, Aim
from patience.advice.seen import as_seen

__all__ = [
    "Advice",
    "Aim",
    "Appraisal",
    "Estimate",
    "Grade",
    "advise_steps",
    "appraise_steps",
    "as_seen",
    "chance_steps",
]
