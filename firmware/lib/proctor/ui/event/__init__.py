"""Playing the matches of an event."""
