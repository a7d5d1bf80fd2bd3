"""The spec's fields, by subject."""
