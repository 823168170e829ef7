"""Each module with a `run(data)` function times both sides of one comparison. `make bench` runs them."""
