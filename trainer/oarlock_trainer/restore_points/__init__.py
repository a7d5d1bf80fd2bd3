"""Restore points: state that a job saves for itself between checkpoints, as often as costs under 1% of its time."""
