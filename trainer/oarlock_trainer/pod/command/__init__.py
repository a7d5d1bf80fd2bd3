"""Runs a script, the job's `command`, as torchrun would, and keeps its output."""
