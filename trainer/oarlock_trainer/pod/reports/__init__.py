"""Ships a pod's log and metrics to the platform and to storage."""
