"""The `proctor` command and the simulator."""
