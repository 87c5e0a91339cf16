"""The search for games in which cards leave in pairs that add up to 13."""
