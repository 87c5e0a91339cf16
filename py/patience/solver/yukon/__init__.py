"""The search for games with no stock in which any face-up card moves, with all that lies on it."""
