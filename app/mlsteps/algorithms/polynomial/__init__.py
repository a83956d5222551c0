"""Polynomials of rising degree, and overfitting."""
