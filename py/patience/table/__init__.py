"""The game on the table, and what the parts that act on it have in common."""
