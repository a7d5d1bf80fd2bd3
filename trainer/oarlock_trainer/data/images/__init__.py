"""From an image's bytes to what the model sees: decoding, cropping and augmentation."""
