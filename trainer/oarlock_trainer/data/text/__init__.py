"""Text datasets: from rows in files to an index of tokens."""
