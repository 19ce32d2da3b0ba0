"""Changes, actions and notes in the players' words. Only public cards are ever named."""
