"""Turns pointers, keys and buttons into commands."""
