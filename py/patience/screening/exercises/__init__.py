"""Finds the lessons and puzzles of data/exercises.json. docs/learning.md gives the method."""
