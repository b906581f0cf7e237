"""Say the everyday Python that Numba lacks in Python that it has. Every line keeps its number."""

import ast
import linecache
from functools import lru_cache
from types import CodeType
from typing import Any

from fifteen._support.introspection import code_within

#: A call on a comprehension becomes a function with a plain loop, which builds no list and stops
#: when Python would. Each has its first line, the line for an `item`, and its last line.
FOLDS = {
    "sum": ("total_ = 0", "total_ += item", "return total_"),
    "len": ("total_ = 0", "total_ += 1", "return total_"),
    "any": ("pass", "if item: return True", "return False"),
    "next": ("pass", "return item", "raise StopIteration"),
    "all": ("pass", "if not item: return False", "return True"),
}


@lru_cache(maxsize=128)
def rewritten(code: CodeType, file: str) -> CodeType | None:
    """A module that defines the function as `function_`. None if its source is gone or changed."""
    if not (node := _source_of(code, file)):
        return None
    body = [ast.Return(node.body)] if isinstance(node, ast.Lambda) else node.body
    parameters = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
    if node.args.vararg or node.args.kwarg:
        return None
    function = _function("function_", parameters, body, node)
    rewriter = _Rewriter(_assigned(function) | set(parameters))
    function = rewriter.visit(function)
    module = ast.Module([*rewriter.hoisted, function], [])
    return compile(ast.fix_missing_locations(module), file, "exec", dont_inherit=True)


def _source_of(code: CodeType, file: str) -> ast.FunctionDef | ast.Lambda | None:
    """The definition that compiles to exactly this code, in a whole file or as a cell is run."""
    linecache.checkcache(file)
    try:
        tree = ast.parse("".join(linecache.getlines(file)))
        units = [tree, *(ast.Module([statement], []) for statement in tree.body)]
        compiled = (compile(unit, file, "exec", dont_inherit=True) for unit in units)
        if not any(code in code_within(each) for each in compiled):
            return None
    except (SyntaxError, ValueError):
        return None
    found = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.FunctionDef | ast.Lambda)
        and getattr(node, "name", "<lambda>") == code.co_name
        and [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
    ]
    return found[0] if len(found) == 1 else None


def _function(name: str, parameters: Any, body: list[Any], place: ast.AST) -> ast.stmt:
    (function,) = _statements(f"def {name}({', '.join(parameters)}): pass", place)
    function.body = body
    return ast.fix_missing_locations(function)  # type: ignore[no-any-return]


def _statements(text: str, place: ast.AST) -> list[Any]:
    module = ast.parse(text)
    for node in ast.walk(module):
        ast.copy_location(node, place)
    return module.body


def _names(tree: ast.AST, use: type) -> set[str]:
    return {n.id for n in ast.walk(tree) if isinstance(n, ast.Name) and isinstance(n.ctx, use)}


def _assigned(tree: Any) -> set[str]:
    inner = [n for statement in tree.body for n in ast.walk(statement)]
    functions = {node.name for node in inner if isinstance(node, ast.FunctionDef)}
    return _names(tree, ast.Store) | functions | {n.arg for n in inner if isinstance(n, ast.arg)}


class _Collector(ast.NodeTransformer):
    """Makes a generator fill a list. Numba's generators leak memory, a little at every call."""

    def visit_Expr(self, node: ast.Expr) -> Any:
        if not isinstance(node.value, ast.Yield | ast.YieldFrom):
            return node
        method = "append" if isinstance(node.value, ast.Yield) else "extend"
        (call,) = _statements(f"yielded_.{method}()", node)
        call.value.args = [node.value.value]
        return call

    def visit_Return(self, node: ast.Return) -> Any:
        return node if node.value else _statements("return yielded_", node)[0]


class _Rewriter(ast.NodeTransformer):
    def __init__(self, local_names: set[str]) -> None:
        self.local_names = local_names
        self.hoisted: list[ast.stmt] = []

    def visit_Import(self, node: ast.Import | ast.ImportFrom) -> ast.AST:
        self.hoisted.append(node)
        return ast.copy_location(ast.Pass(), node)

    visit_ImportFrom = visit_Import

    def visit_arg(self, node: ast.arg) -> ast.AST:
        node.annotation = None
        return node

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        self.generic_visit(node)
        if any(isinstance(inner, ast.Yield | ast.YieldFrom) for inner in ast.walk(node)):
            first, last = _statements("yielded_ = []; return yielded_", node)
            node.body = [first, *map(_Collector().visit, node.body), last]
        return node

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> ast.AST:
        return self.generic_visit(ast.copy_location(ast.ListComp(node.elt, node.generators), node))

    def visit_Call(self, node: ast.Call) -> ast.AST:
        self.generic_visit(node)
        if not isinstance(node.func, ast.Name) or node.func.id in self.local_names:
            return node
        name, options = node.func.id, [keyword.arg for keyword in node.keywords]
        if name == "zip":
            node.keywords = []  # strict
            if len(node.args) == 1 and isinstance(rows := node.args[0], ast.Starred):
                node.func.id, node.args = "columns_", [rows.value]
        elif name == "enumerate" and options == ["start"]:
            node.args.append(node.keywords.pop().value)
        elif name in ("min", "max") and options == ["default"]:
            node.func.id = f"{name}_or_default_"
        elif name in FOLDS and not options and [type(a) for a in node.args] == [ast.ListComp]:
            return self._folded(node, name)
        return node

    def _folded(self, call: Any, name: str) -> ast.AST:
        (comprehension,), (first, each, last) = call.args, FOLDS[name]
        item = ast.Assign([ast.Name("item_", ast.Store())], comprehension.elt)
        body = [ast.copy_location(item, call), *_statements(each.replace("item", "item_"), call)]
        for loop in reversed(comprehension.generators):
            for condition in reversed(loop.ifs):
                body = [ast.If(condition, body, [])]
            body = [ast.For(loop.target, loop.iter, body, [])]
        free = _names(comprehension, ast.Load) - _names(comprehension, ast.Store)
        outermost = comprehension.generators[0].iter
        free |= _names(outermost, ast.Load) - _names(outermost, ast.Store)
        parameters, name = sorted(free & self.local_names), f"{name}_{len(self.hoisted)}_"
        body = [*_statements(first, call), *body, *_statements(last, call)]
        self.hoisted.append(_function(name, parameters, body, call))
        return _statements(f"{name}({', '.join(parameters)})", call)[0].value  # type: ignore[no-any-return]
