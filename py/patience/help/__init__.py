"""Hints, the coach, reviews and lessons, and what they cost.

See docs/contributing/architecture.md.
"""
