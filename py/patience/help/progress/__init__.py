"""Getting better: how sound the player's decisions are, and drills from their own mistakes."""
