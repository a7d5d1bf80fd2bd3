"""Starts and stops a script's processes."""
