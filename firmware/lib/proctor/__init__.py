"""The Proctor firmware. The board and the host tools import this same package."""

VERSION = "0.1.0"
