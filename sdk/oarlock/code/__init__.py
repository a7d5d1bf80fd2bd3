"""A job's code as an archive, and which files stay out of it."""
