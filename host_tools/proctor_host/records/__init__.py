"""Game records: pulling them from devices, storing them in a directory, and rendering one as a page."""
