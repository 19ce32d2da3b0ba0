"""The pages that a referee opens."""
