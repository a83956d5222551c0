"""Gradient descent for a straight line."""
