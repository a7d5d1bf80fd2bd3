"""What several features read or change: a job's phase, attempts, checkpoints, demand and audit record."""
