"""The trainer. Importing this package does not import torch, because the supervisor lives here too."""
