"""Talks to the platform for a user: the typed client, and its uploads and downloads."""
