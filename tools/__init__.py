"""What the tests, the benchmarks and build.py share. None of it is installed."""
