"""What the device keeps. Each stored format has one module."""
