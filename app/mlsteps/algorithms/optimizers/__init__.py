"""Optimizers racing down one function."""
