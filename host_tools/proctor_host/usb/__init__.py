"""The host's end of the USB data link: finding ports and sending commands."""
