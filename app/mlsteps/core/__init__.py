"""What algorithms are built from. Nothing here draws."""
