"""Drivers for the reference build's peripherals."""
