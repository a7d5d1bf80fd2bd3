"""Reads stored checkpoints, with no torch."""
