"""Calls and loops: the built-in functions that are compiled, and the methods of a board."""

import ast
import math
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from types import FunctionType
from typing import Any

from fifteen._support.processes import CachedFunction
from fifteen.engine.lookup import is_pattern_sum
from fifteen.engine.own.expressions import Expressions
from fifteen.engine.own.values import BOARD, NUMBER, Known, Stored, Value, known, number, written
from fifteen.engine.stepwise import is_stepwise
from fifteen.errors import CompileError

OF_A_NUMBER = [
    (abs, "abs({})"),
    (int, "int(fits({}))"),
    (float, "float({})"),
    (bool, "int({} != 0)"),
    (math.floor, "math.floor(fits({}))"),
    (math.ceil, "math.ceil(fits({}))"),
    (math.sqrt, "fits(math.sqrt({}))"),
]
#: What each begins with, and how it takes in an item. Python adds floats in a way of its own.
FOLDS = [
    (sum, "0", "fits({} + ({} | 0))"),
    (len, "0", "{} + 1"),
    (any, "0", "{} | int({} != 0)"),
    (all, "1", "{} & int({} != 0)"),
    (min, "UNSET", "{1} if {0} == UNSET else min({0}, {1})"),
    (max, "UNSET", "{1} if {0} == UNSET else max({0}, {1})"),
]
#: How many items there are, and what gives the one at a place.
Walk = tuple[str, Callable[[str], Value]]


class Calls(Expressions):
    def helper(self, function: Any, given: list[Value]) -> Value:
        """A call of another function that is translated too."""
        raise NotImplementedError

    def visit_Call(self, node: ast.Call) -> Value:
        if isinstance(node.func, ast.Attribute):
            owner = self.visit(node.func.value)
            if self.is_board(owner) and not node.keywords:
                return self._method(owner, node.func.attr, [*map(self.visit, node.args)])
        function = self.visit(node.func).thing
        for folding, first, step in FOLDS:
            if function is folding:
                return self._fold(node, function, first, step)
        if function is float and ast.unparse(node) == "float('inf')":
            return known(math.inf)
        if node.keywords:
            raise CompileError("it passes an argument by name")
        return self.call(function, [*map(self.visit, node.args)], ast.unparse(node.func))

    def call(self, function: Any, given: list[Value], name: str) -> Value:
        program = self.program
        is_ours = is_pattern_sum(function) or is_stepwise(function, program.goal)
        is_usual = [value.kind for value in given] == [BOARD, Known(program.goal)]
        if is_ours and is_usual:
            has_tables = is_pattern_sum(function)
            program.ours.append((function.partition, function.reflect) if has_tables else function)
            return number(program.let(f"int64(ours{len(program.ours) - 1}(m))"))
        if isinstance(function, FunctionType):
            return self.helper(function, given)
        if isinstance(function, CachedFunction):
            return _cached(function, given, name)
        for other, template in OF_A_NUMBER:
            if function is other and len(given) == 1:
                return number(program.let(template.format(given[0].number)))
        if function is divmod and len(given) == 2:
            return written(tuple, [self.operate(op, *given) for op in (ast.FloorDiv, ast.Mod)])
        if function is range and 1 <= len(given) <= 3:
            ends = ["0", *(end.whole for end in given), "1"][len(given) > 1 :][:3]
            length = f"fits(len(range({', '.join(ends)})))"
            return Value(Stored(range, None), tuple(map(program.let, (ends[0], length, ends[2]))))
        raise CompileError(f"this call of {name} is not compiled")

    def _method(self, owner: Value, name: str, given: list[Value]) -> Value:
        program, form = self.program, (name, len(given))
        if form == ("index", 1):
            program.emit(f"require(0 <= {given[0].whole} < {len(program.goal)})")
            return program.item(program.cells_of(owner), given[0].whole)
        if form == ("apart", 2):
            return self.helper(type(program.goal).apart, [owner, *given])
        if form == ("grid", 0):
            start, (rows, cols) = int(program.sequence(owner).parts[0]), program.goal.shape
            table = str(len(program.memory)), str(rows), "3"
            for row in range(rows):
                program.memory += start + row * cols, cols, 1
            return Value(Stored(list, Stored(list, NUMBER)), table)
        raise CompileError(f"it calls .{name} of {owner}")

    def _fold(self, node: ast.Call, function: Any, first: str, step: str) -> Value:
        program = self.program
        if function in (min, max) and len(node.args) > 1 and not node.keywords:
            numbers = [self.visit(each).number for each in node.args]
            return number(program.let(f"{function.__name__}({', '.join(numbers)})"))
        if node.keywords or len(node.args) != 1:
            raise CompileError(f"{function.__name__} with these arguments is not compiled")
        if function is len and not isinstance(node.args[0], ast.ListComp):
            return number(program.length(self.visit(node.args[0])))
        result = program.let(first)
        with self._each(node.args[0]) as item:
            program.emit(f"{result} = {step.format(result, function is len or item.number)}")
        return number(program.let(f"assigned({result})"))

    @contextmanager
    def _each(self, node: ast.expr) -> Iterator[Value]:
        """Inside a loop over a comprehension or a sequence."""
        if not isinstance(node, ast.GeneratorExp | ast.ListComp):
            with self.loop(self.walk(node)) as item:
                yield item
            return
        outer, first = self.inner, self.walk(node.generators[0].iter)
        targets = (part for clause in node.generators for part in ast.walk(clause.target))
        self.inner = outer | {part.id: None for part in targets if isinstance(part, ast.Name)}
        with ExitStack() as blocks:
            for place, clause in enumerate(node.generators):
                item = blocks.enter_context(self.loop(self.walk(clause.iter) if place else first))
                for name, value in self.unpacked(clause.target, item):
                    if self.inner[name]:
                        raise CompileError(f"a comprehension sets {name} twice")
                    self.inner[name] = None if name == "_" else value
                for test in clause.ifs:
                    blocks.enter_context(self.program.block(f"if {self.visit(test).number} != 0"))
            yield self.visit(node.elt)
        self.inner = outer

    @contextmanager
    def loop(self, walk: Walk) -> Iterator[Value]:
        place = self.program.name()
        with self.program.block(f"for {place} in range({walk[0]})"):
            yield walk[1](place)

    def walk(self, node: ast.expr) -> Walk:
        """What a `for` goes through. An iterator remembers its place, so it is known only here."""
        program = self.program
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.args:
            function = self.visit(node.func).thing
            words = [ast.unparse(word) for word in node.keywords]
            if function is enumerate and len(node.args) == 1 and not words:
                length, item = self.walk(node.args[0])
                return length, lambda place: written(tuple, [number(place), item(place)])
            if function is zip and words in ([], ["strict=False"], ["strict=True"]):
                lengths, items = zip(*map(self.walk, node.args), strict=True)
                length = program.let(f"min({lengths[0]}, {', '.join(lengths)})")
                if words == ["strict=True"]:
                    program.emit(f"require({length} == {' == '.join(lengths)})")
                return length, lambda place: written(tuple, [item(place) for item in items])
        whole = self.visit(node)
        return program.length(whole), lambda place: program.item(whole, place)

    def unpacked(self, target: ast.expr, value: Value) -> Iterator[tuple[str, Value]]:
        """Each name in a target such as `row, (a, b)`, with its value."""
        if isinstance(target, ast.Name):
            yield target.id, value
        elif isinstance(target, ast.Tuple | ast.List):
            self.program.emit(f"require({self.program.length(value)} == {len(target.elts)})")
            for place, inner in enumerate(target.elts):
                yield from self.unpacked(inner, self.program.item(value, str(place)))
        else:
            raise CompileError("it assigns to something that is not a plain name")


def _cached(function: Any, given: list[Value], name: str) -> Value:
    """On the goal or constants, it gives all through this search what it gives now."""
    are_known = all(isinstance(value.kind, Known) for value in given)
    if not are_known or function.cache_parameters()["maxsize"] == 0:
        raise CompileError(f"{name} has a cache, and is given more than the goal")
    try:
        return known(function(*(value.thing for value in given)))
    except Exception as error:
        raise CompileError(f"{name} raised {type(error).__name__}") from None
