"""Datasets as people keep them: listed, indexed, fetched, cached and decoded. Only `loading` imports torch."""
