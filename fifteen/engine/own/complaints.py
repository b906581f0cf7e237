"""Numba's page of errors, as one reason and one line."""

import linecache
import re
from inspect import isgeneratorfunction
from pathlib import Path
from types import CodeType
from typing import Any

from fifteen._support.introspection import UNDEFINED
from fifteen.engine.own.translation import Translation
from fifteen.engine.own.uses import is_translated

#: What Numba says, and what it means.
REASONS = {
    r"Untyped global name '(\w+)'": "{0} is {what}",
    r"as_estimate cannot take": "what it returns is not a number",
    r"unexpected keyword argument '(\w+)'": "compiled code has no {0}= for this call",
    r"setitem\((readonly|UniTuple|Tuple|dict<)|STORE_GLOBAL|'append' of type (Uni)?Tuple": (
        "it changes something outside itself"
    ),
    r"Unknown attribute '(\w+)'": "compiled code has no .{0} for this value",
    r"[Cc]an(not|'t) unify": "one name, list or result holds values of different types",
    r"yield in a closure": "a generator expression needs the source, which is not at hand",
    r"unsupported opcode \((\w+)": "compiled code lacks this kind of statement ({0})",
    r">>> \w*[gs]etitem\(": "compiled code cannot use [ ] on such values",
    r">>> (eq|ne|lt|le|gt|ge|contains)\(": "compiled code cannot compare such values",
    r">>> (?!placeholder)(\w+)\(": "compiled code has no {0} for such values",
    r">>> placeholder": "our heuristics take a board, and then the goal itself",
}


def complaint(error: Exception, translation: Translation) -> str:
    """Where Numba stopped, and why."""
    text = re.sub(r"\x1b\[\d*m", "", str(error))
    why = "compiled code cannot do this; a plain loop over numbers always works"
    for pattern, reason in REASONS.items():
        if match := re.search(pattern, text):
            thing = translation.originals.get(match[match.lastindex or 0])
            why = reason.format(*match.groups(), what=_what(thing))
            break
    return f"{why}.{_place(text, translation.codes)}"


def _what(thing: Any) -> str:
    if thing is UNDEFINED:
        return "not defined"
    if is_translated(thing):
        return "a generator" if isgeneratorfunction(thing) else "a function that calls itself"
    return f"a {type(thing).__name__} that compiled code cannot use"


def _place(text: str, codes: list[CodeType]) -> str:
    """The first of Numba's places that is the user's. It is the innermost."""
    files = {Path(code.co_filename).name: code.co_filename for code in codes}
    for path, line in re.findall(r'File "(.+?)", line (\d+)', text):
        if file := files.get(Path(path).name):
            return _line(file, int(line))
    return "".join(_line(code.co_filename, code.co_firstlineno) for code in codes[:1])


def _line(file: str, number: int) -> str:
    source, name = linecache.getline(file, number).strip(), Path(file).name
    where = f" of {name}" if Path(file).is_file() else ""  # a cell's name would mean nothing
    return f"\n  line {number}{where}" + (f": {source}" if source else "")
