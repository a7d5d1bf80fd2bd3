"""How long the trainer waits for things outside it."""

STORAGE_START_SECONDS = 30
"""Before the first step there is nothing to lose, and someone may be watching."""

STORAGE_OUTAGE_SECONDS = 600

RENDEZVOUS_SECONDS = 1800
"""Another pod may still be waiting for its node, or pulling its image."""

PEER_SECONDS = 3600
"""For a collective. Longer than any other wait, so that the real cause is reported first."""
