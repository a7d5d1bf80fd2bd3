"""Which queued jobs start, and on how many GPUs."""
