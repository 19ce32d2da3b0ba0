"""The reference build's wiring: names in CircuitPython's `board` module. The host imports this to draw it."""

# The keys are the signal names printed on each peripheral.
DISPLAY = {"SCK": "GP18", "MOSI": "GP19", "CS": "GP17", "DC": "GP16", "BL": "GP20"}
BUTTONS = {"A": "GP12", "B": "GP13", "X": "GP14", "Y": "GP15"}
LED = {"R": "GP26", "G": "GP27", "B": "GP28"}
BUZZER = {"+": "GP2"}
READER = {"SCK": "GP10", "MOSI": "GP11", "MISO": "GP8", "SS": "GP9", "IRQ": "GP7", "RSTPDN": "GP6"}

# These are internal to the microcontroller's board.
POWER = {"VSYS": "VOLTAGE_MONITOR", "VBUS": "VBUS_SENSE"}
