"""Refuses a task that would train, and give a wrong result."""
