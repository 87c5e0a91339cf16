"""The small values that a game is composed of. docs/adding-a-game.md lists them."""
