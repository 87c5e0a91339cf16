"""Klondike, drawing one or three, with any number of passes."""
