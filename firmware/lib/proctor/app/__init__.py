"""The main loop, mass storage mode, crash recovery and hardware checks."""
