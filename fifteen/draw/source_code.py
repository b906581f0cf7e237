"""Show the package's own code in a chapter, so that what is read is what runs."""

from typing import Any

from fifteen._support.display import Code, source_text


def source(thing: Any) -> Code:
    """The source of a function or a class, highlighted."""
    return Code.of(source_text(thing))
