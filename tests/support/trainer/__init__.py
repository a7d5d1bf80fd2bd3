"""Real ranks with no platform, and tasks for them."""
