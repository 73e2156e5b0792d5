"""Programs that measure or check the product: the load test, the benchmarks and the soak."""
