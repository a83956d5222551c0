"""One folder an algorithm. Its name is the id, and its `definition.py` has the `ALGORITHM`."""
