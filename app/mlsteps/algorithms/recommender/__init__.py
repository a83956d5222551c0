"""Fills the gaps in a table of ratings."""
