"""The record of a job: metrics, logs, events and checkpoints."""
