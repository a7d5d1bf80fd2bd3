"""The layouts for detection, each of which gives images with boxes."""
