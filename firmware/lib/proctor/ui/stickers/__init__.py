"""Writing and identifying stickers."""
