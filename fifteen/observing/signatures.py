"""What can be told of a user's search without calling it."""

import inspect
from collections.abc import Callable
from typing import Any

from fifteen.errors import OptionError


def name_of_search(search: Callable[..., Any]) -> str:
    """The function's name, through a `partial` too, or else that of its class."""
    return getattr(getattr(search, "func", search), "__name__", type(search).__name__)


def check_options(search: Callable[..., Any], options: dict[str, Any]) -> None:
    """Refuse options for which it has no parameter."""
    try:
        inspect.signature(search).bind_partial(**options)
    except TypeError as error:
        raise OptionError(f"{name_of_search(search)} {error}") from None


def wants_heuristic(search: Callable[..., Any]) -> bool:
    """Whether it has a second parameter that is for a heuristic, and no option of its own."""
    try:
        parameters = list(inspect.signature(search).parameters.values())
    except (TypeError, ValueError):
        wanted = "a search is a function f(problem) or f(problem, h)"
        raise OptionError(f"{wanted}, not {name_of_search(search)}") from None
    if len(parameters) < 2 or parameters[1].kind > inspect.Parameter.VAR_POSITIONAL:
        return any(first.kind == first.VAR_POSITIONAL for first in parameters[:1])
    second = parameters[1]
    return second.default is second.empty or callable(second.default) or second.name[0] == "h"
