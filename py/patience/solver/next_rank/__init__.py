"""The search for games in which the waste takes the next rank up or down."""
