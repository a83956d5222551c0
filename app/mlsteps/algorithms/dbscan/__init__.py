"""DBSCAN clustering."""
