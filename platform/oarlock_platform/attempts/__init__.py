"""The life of an attempt, from its plan to the closing of its record."""
