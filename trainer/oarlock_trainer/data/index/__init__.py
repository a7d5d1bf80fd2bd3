"""A dataset's samples with their labels and splits, whatever its layout."""
