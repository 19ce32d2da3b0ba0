"""Runs the firmware on MicroPython against recorded hardware responses, and compares it with CPython."""
