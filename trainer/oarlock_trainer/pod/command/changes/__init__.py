"""Notices what a script writes, and when that forms a consistent set."""
