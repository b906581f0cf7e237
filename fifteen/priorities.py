"""A path that released notebooks import from."""

from fifteen.frontier import TIE_RULES, lowest_f, lowest_g, lowest_h

__all__ = ["TIE_RULES", "lowest_f", "lowest_g", "lowest_h"]
