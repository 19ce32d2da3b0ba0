"""The measurements of `make bench`. docs/speed.md describes the methods."""
