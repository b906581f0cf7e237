"""Hold a heuristic against the true distances."""
