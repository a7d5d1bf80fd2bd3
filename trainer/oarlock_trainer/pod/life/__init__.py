"""A pod from its start to its end: it asks the platform for attempts, and runs one after another."""
