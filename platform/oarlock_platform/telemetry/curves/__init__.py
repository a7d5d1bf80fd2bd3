"""Metrics for charts and findings, in a time that hardly grows with the length of a job."""
