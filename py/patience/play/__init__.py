"""One attempt at a game, and what is kept between games."""
