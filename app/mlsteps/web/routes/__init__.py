"""Each module here has a `router`, and the server includes them all."""
