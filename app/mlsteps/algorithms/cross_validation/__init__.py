"""Choosing a setting by holding out each fold in turn."""
