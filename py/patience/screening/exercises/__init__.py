"""Finds the lessons and puzzles of data/exercises.json. docs/help-code.md gives the method."""
