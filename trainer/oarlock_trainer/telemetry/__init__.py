"""What a rank measures and reports."""
