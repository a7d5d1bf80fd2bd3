"""What supervisors, ranks and loader workers all use. Nothing here imports torch."""
