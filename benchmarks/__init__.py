"""Benchmarks. `python -m benchmarks --help` lists them, and README.md has the figures."""
