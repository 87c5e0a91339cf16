"""One attempt at one deal: where it comes from, its history, and what a tap means."""
