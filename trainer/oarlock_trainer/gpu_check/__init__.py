"""Verifies and measures the GPU path on this machine, with nothing but the trainer: `make gpu-check`."""
