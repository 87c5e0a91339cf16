"""Somebody else's game: entering its cards, and taking advice on them."""
