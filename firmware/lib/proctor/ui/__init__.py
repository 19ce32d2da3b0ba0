"""Turns taps and presses into actions, and the game into a screen description."""
