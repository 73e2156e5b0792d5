"""The load test and the benchmarks. docs/performance.md is their manual."""
