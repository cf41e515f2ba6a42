"""Benchmarks, which drive the built programs as a user would. `./dev bench` runs them."""
