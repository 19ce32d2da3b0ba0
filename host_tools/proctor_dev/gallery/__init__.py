"""Screenshots of every screen of the device, reached by taps and presses on the simulator."""
