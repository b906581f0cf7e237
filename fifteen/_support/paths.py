"""Where the notebooks and the data are: inside an installed package, or beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
IN_CHECKOUT = not (_PACKAGE / "_course").is_dir()
_ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "_course"
NOTEBOOKS, DATA = _ROOT / "notebooks", _ROOT / "data"
#: Where `fifteen lab` keeps a learner's notebooks. In a checkout, git ignores it.
OWN_COPY = (_ROOT if IN_CHECKOUT else Path()) / "fifteen-course"
