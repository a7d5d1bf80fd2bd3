"""Nodes that have failed jobs: who avoids them, and which are set aside."""
