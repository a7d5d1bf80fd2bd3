"""Datasets as people keep them: listed, indexed, fetched, cached and decoded. Nothing here imports torch."""
