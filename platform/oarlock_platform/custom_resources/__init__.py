"""Jobs that came from `OarlockJob` objects."""
