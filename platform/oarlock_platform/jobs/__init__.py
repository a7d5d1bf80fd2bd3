"""Submitting, reading, cancelling and deleting jobs."""
