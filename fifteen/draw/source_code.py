"""Show the package's own code in a chapter, so that what is read is what runs."""

from typing import Any

from fifteen.display import Markdown, source_text


def source(thing: Any) -> Markdown:
    """The source of a function or a class, highlighted."""
    return Markdown(f"```python\n{source_text(thing)}```")
