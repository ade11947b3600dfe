"""Ringside's speed and memory, each as a ratio measured in one run: `python -m benchmarks`."""
