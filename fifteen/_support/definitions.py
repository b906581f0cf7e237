"""The syntax tree of a function, if it is provably that of the code which Python runs."""

import ast
import linecache
import warnings
from contextlib import suppress
from functools import lru_cache
from types import CodeType, FunctionType
from typing import Any, cast

from fifteen._support.introspection import code_within

Definition = ast.FunctionDef | ast.Lambda


def definition_of(function: FunctionType) -> Definition | None:
    """Its `def` or `lambda`. A file may have been edited since, so the text is compiled again."""
    code = function.__code__
    text = "".join(linecache.getlines(code.co_filename, function.__globals__))
    with suppress(SyntaxError, ValueError):
        return _definition(code, text)
    return None


@lru_cache(maxsize=64)
def _definition(code: CodeType, text: str) -> Definition | None:
    with warnings.catch_warnings(action="ignore"):
        module = ast.parse(text)
        found: list[tuple[ast.stmt, Any]] = [
            (statement, node)
            for statement in module.body
            for node in ast.walk(statement)
            if _begins_like(node, code)
        ]
        if len(found) == 1:  # two lambdas on one line cannot be told apart
            # A file is compiled as a whole, and a notebook's cell a statement at a time.
            for unit in module, ast.Module([found[0][0]], []):
                if code in code_within(compile(unit, "", "exec", dont_inherit=True)):
                    return cast(Definition, found[0][1])
    return None


def _begins_like(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first = node.decorator_list[0] if node.decorator_list else node
        return (node.name, first.lineno) == (code.co_name, code.co_firstlineno)
    is_lambda = isinstance(node, ast.Lambda) and code.co_name == "<lambda>"
    return is_lambda and getattr(node, "lineno", 0) == code.co_firstlineno
