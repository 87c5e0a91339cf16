"""What is kept for a player: saves, results, settings and their backup."""
