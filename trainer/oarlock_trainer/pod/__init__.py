"""A pod's first process. It starts the ranks, ships what they report, and says why they ended. It imports no torch."""
