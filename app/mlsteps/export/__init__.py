"""Pages as single files that need no server."""
