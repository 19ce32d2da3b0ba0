"""Seeded generators of card databases and games, for tests and benchmarks."""
