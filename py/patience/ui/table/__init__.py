"""Draws the table and the frame round it."""
