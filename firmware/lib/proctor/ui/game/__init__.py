"""Playing a game: the controller, the tap interpreter and the table page."""
