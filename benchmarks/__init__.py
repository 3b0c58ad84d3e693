"""Benchmarks, not timed tests. `python benchmarks/run.py --help` lists them."""
