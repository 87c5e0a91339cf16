"""Hints, the coach, reviews and lessons, and what they cost. See docs/architecture.md."""
