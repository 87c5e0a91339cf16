"""Solve my game: a position from real cards or another program."""

from patience.ui.dialogs.solve.dialog import SolveDialog

__all__ = ["SolveDialog"]
