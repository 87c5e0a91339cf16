"""Positions as layout text."""
