"""A user's search or heuristic, in a form that can be sent to another process."""

import pickle
import re
import sys
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from importlib.util import decode_source
from pathlib import Path
from types import ModuleType
from typing import Any

from fifteen._support.processes import pickled, remember_source
from fifteen.errors import SpecError

IMPORTED = re.compile(r"\w[\w.]*:\w+")


@dataclass(frozen=True)
class OwnCode:
    """A pickled function, or else module:function with the folder in which to look first."""

    content: bytes  # the pickle; or the module's text, if it is in that folder
    name: str = ""
    folder: str = ""

    def function(self) -> Any:
        return _loaded(self)


def is_own(wanted: Any) -> bool:
    """Whether it is a function, or is written as module:function."""
    return callable(wanted) or bool(IMPORTED.fullmatch(str(wanted)))


def own_code(wanted: Any, folder: Path, where: str) -> OwnCode:
    """The code, once it is known to be usable."""
    try:
        if callable(wanted):
            return OwnCode(pickled(wanted))
        file = folder / f"{wanted.partition(':')[0]}.py"
        code = OwnCode(file.read_bytes() if file.is_file() else b"", wanted, str(folder.resolve()))
        if not callable(code.function()):
            raise TypeError("it is not a function")
        return code
    except Exception as error:  # importing or pickling a user's code can raise anything
        fault = f"{type(error).__name__}: {error}"
        raise SpecError(f"{where}: {wanted} cannot be used: {fault}") from None


def forget_loaded() -> None:
    """A module may have been reloaded since, and the pickle of its function is only its name."""
    _loaded.cache_clear()


@cache
def _loaded(code: OwnCode) -> Any:
    if not code.name:
        return pickle.loads(code.content)
    module, function = code.name.split(":")
    sys.path[:] = [code.folder, *(entry for entry in sys.path if entry != code.folder)]
    if not hasattr(loaded := _module(module, code.folder, code.content), function):
        raise AttributeError(f"{module} has no {function}")
    return getattr(loaded, function)


def _module(name: str, folder: str, source: bytes) -> ModuleType:
    """The module as it is written now. An import would give whichever was first loaded."""
    if not source:
        return import_module(name)
    module = sys.modules[f"_experiment_{name}"] = ModuleType(f"_experiment_{name}")
    module.__file__ = str(Path(folder, f"{name}.py"))
    lines = decode_source(source).splitlines(keepends=True)
    remember_source(module.__file__, lines)  # the file may change, or be on another machine
    exec(compile(source, module.__file__, "exec", dont_inherit=True), vars(module))
    return module
