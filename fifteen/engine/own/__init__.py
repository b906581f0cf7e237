"""A user's own heuristic, compiled as it stands. `estimator.py` is the way in."""
