"""Real servers, processes and data for the tests and the benchmarks."""
