"""The operator. It acts: makes the wanted attempts exist, and reports what it sees."""
