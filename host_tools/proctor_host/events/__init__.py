"""Running an event: its file, players, pairings and standings."""
