"""Solitaire rules and a solver that proves deals winnable."""
