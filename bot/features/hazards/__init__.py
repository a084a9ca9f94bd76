"""Falls and poison, and the damage that they do."""
