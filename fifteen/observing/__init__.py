"""Run a user's own search, and tell what it did from the questions that it asked."""
