"""Which samples a step sees, and getting them to the device in time."""
