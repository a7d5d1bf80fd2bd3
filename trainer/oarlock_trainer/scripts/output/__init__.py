"""What a script writes: noticing it, choosing a consistent set of it, storing that, and restoring it."""
