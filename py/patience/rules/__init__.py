"""Cards, piles, positions, and the small values that a game's rules are made of."""
