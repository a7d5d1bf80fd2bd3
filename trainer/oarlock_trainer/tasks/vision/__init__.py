"""The built-in tasks for images."""
