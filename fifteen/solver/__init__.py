"""Searches and heuristics under the names that users type, and `solve`, which runs them."""
