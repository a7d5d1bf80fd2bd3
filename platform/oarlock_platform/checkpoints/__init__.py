"""Which checkpoints a job has, which it keeps, and the removal of the rest from storage."""
