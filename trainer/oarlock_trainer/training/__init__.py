"""A rank: its process, its loop, and the parts that the loop runs."""
