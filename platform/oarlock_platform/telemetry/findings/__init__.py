"""Why a job is slow, or is not learning. The rules are pure functions of a `Record`."""
