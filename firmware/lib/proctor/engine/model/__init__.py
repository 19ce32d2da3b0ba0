"""The state of a game and its data types. Nothing here reads card text."""
