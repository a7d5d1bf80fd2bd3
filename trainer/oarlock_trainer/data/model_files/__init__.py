"""A Transformers model's files, from the hub, a folder or S3."""
