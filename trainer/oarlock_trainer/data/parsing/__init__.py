"""Turns the bytes of a dataset's files into text, arrays and plain values."""
