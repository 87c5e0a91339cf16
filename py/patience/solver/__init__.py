"""Searches that prove a position winnable or lost."""

from patience.solver.model import Verdict
from patience.solver.search import DEFAULT_LIMIT, Search, Solution, solve

__all__ = ["DEFAULT_LIMIT", "Search", "Solution", "Verdict", "solve"]
