"""What is kept for a player: every attempt, the help taken, and the figures that follow."""
