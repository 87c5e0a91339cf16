"""Lessons and puzzles: positions from real deals, with one thing to find. See docs/learning.md."""
