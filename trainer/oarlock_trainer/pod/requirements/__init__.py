"""Installs a job's requirements.txt, at the same versions in every pod and attempt."""
