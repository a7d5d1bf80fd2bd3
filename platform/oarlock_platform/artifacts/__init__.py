"""Files that pass through the API, so that users need no keys to the store."""
