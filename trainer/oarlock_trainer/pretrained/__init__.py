"""Starting from other weights: `initFrom` and `pretrained`."""
