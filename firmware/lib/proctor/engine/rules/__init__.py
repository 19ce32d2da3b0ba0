"""The actions of the players and the structure of a turn."""
