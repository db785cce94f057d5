"""The suite for all other distances and kinds of query. See docs/benchmarks-distances.md."""
