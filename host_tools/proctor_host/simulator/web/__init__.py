"""`proctor sim`: the simulated device and two players' cards, in the browser."""
