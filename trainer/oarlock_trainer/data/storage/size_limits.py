"""What a dataset may hold. They are far above real data, and stop a small file from filling memory or disk."""

MOST_PIXELS = 100_000_000
LARGEST_SAMPLE_BYTES = 256 * 2**20
LARGEST_PARSED_FILE_BYTES = 2 * 2**30
"""For a file that is read whole, such as a label list or a pickle."""
MOST_MEMBERS = 50_000_000
MOST_CLASSES = 1_000_000
MOST_EXPANSION = 200
"""An archive may unpack to this many times its size, or to `FREE_EXPANSION_BYTES` if that is more."""
FREE_EXPANSION_BYTES = 256 * 2**20
