"""The page stack and the generic pages."""
