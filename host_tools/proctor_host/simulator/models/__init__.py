"""Models of the board, the NFC reader, its tags and CircuitPython's built-in hardware modules."""
