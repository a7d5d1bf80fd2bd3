"""From a job file's text to values."""
