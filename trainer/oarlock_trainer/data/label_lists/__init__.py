"""Reads lists of images and their labels: CSV, JSON Lines and plain text."""
