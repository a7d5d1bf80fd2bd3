"""What earlier releases promised and stored."""
