"""The frozen values that rules are made of. docs/adding-a-game.md lists them."""
