"""What a view returns, and how it travels to the page."""
