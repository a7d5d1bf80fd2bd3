"""What an unedited script shows of itself: metrics, progress, and silence."""
