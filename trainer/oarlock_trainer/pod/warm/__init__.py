"""Starts ranks from a process that has already imported torch. `training/warm.py` is the other side."""
