"""Tell a user's code from ours and from a library's, and find it again."""

import linecache
import os
import sys
import sysconfig
from collections.abc import Callable
from functools import cache
from pathlib import Path
from traceback import walk_stack, walk_tb
from typing import Any

PACKAGE = str(Path(__file__).parent.parent) + os.sep


@cache
def is_users(file: str) -> bool:
    standard = str(Path(linecache.__file__).parent)  # in a web page, that is a zip file
    libraries = map(sysconfig.get_path, ["purelib", "platlib"])
    return not file.startswith((PACKAGE, "<frozen", standard, *libraries))


def failing_line(error: BaseException) -> str:
    """The last line of the user's own that was running, or nothing."""
    for frame, number in reversed(list(walk_tb(error.__traceback__))):
        if is_users(file := frame.f_code.co_filename):
            place = f"line {number}, in {frame.f_code.co_name}".replace("<module>", "the cell")
            text = linecache.getline(file, number).strip()
            return f"{place}: {text}" if text else place
    return ""


def following(function: Any) -> Callable[[], Any]:
    """What gives this function or, once its cell has defined it again, the new one."""
    names, name = getattr(function, "__globals__", {}), getattr(function, "__name__", "")
    if names.get(name) is not function:
        return lambda: function

    def latest() -> Any:
        is_defined_there = getattr(names.get(name), "__globals__", None) is names
        return names[name] if is_defined_there else function

    return latest


def name_for(thing: Any) -> str:
    """What the code that has called us calls this thing, or nothing."""
    frames = (frame for frame, _ in walk_stack(sys._getframe()))
    caller = next(frame for frame in frames if not frame.f_code.co_filename.startswith(PACKAGE))
    known = caller.f_globals | dict(caller.f_locals)
    names = (name for name, value in known.items() if value is thing and name.isidentifier())
    return next((name for name in names if name[0] != "_"), "")
