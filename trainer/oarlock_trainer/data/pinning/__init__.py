"""Holds a job to the bytes that it began with."""
