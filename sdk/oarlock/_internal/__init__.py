"""Small helpers that Oarlock's components share."""
