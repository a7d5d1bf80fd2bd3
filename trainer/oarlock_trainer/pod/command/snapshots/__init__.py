"""Stores one pod's share of a script's output, and restores it."""
