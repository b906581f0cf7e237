"""Plumbing that knows nothing of searching: files, processes, budgets, numbers and HTML."""
