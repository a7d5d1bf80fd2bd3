"""Checkpoints: safetensors files and a manifest, with no pickle."""
