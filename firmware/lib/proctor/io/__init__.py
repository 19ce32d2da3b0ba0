"""What enters and leaves the user interface: input events, the screen, and feedback signals."""
