"""Benchmarks, each beside its baseline: `python -m loadtest.bench [ROW ...]`."""
