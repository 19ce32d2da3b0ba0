"""The feedback that the LED and the buzzer give. 0 is none."""

from micropython import const

ACCEPTED = const(1)
REFUSED = const(2)
ATTENTION = const(3)
WON = const(4)
