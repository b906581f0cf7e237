"""What pictures and views need to tell of a finished search: its tree, scores and states."""
