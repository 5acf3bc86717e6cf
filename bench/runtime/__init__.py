"""Benchmarks of run-time speed on the host."""
