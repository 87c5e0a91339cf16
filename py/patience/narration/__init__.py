"""Moves and piles in words, for hints, screen readers and the command line."""
