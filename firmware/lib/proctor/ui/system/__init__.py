"""The home page, the game menu, the self-test and the USB pages."""
