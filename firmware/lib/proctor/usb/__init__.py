"""The USB commands that docs/usb.md specifies. The module of "device.hello" is device.py."""
