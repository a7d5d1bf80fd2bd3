"""A dataset's files: listing them, reading them, and caching them on a node."""
