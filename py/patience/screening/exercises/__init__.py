"""Finds the lessons and puzzles of data/exercises.json.

docs/contributing/help-code.md gives the method.
"""
