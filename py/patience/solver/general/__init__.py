"""The search for any game, through nothing but the game's own moves."""
