"""Operators, names, indices and attributes. Each method is named after the syntax that it takes."""

import ast
from inspect import getattr_static
from types import FunctionType, ModuleType
from typing import Any

from fifteen._support.introspection import UNDEFINED, used_by
from fifteen.engine.own.program import Program
from fifteen.engine.own.values import BOARD, Known, Stored, Value, known, number, written
from fifteen.errors import CompileError

ARITHMETIC = {
    ast.Add: "fits({.number} + {.number})",
    ast.Sub: "fits({.number} - {.number})",
    ast.Mult: "times({.number}, {.number})",
    ast.Div: "fits({.number} / {.number})",
    ast.FloorDiv: "{.whole} // {.whole}",
    ast.Mod: "{.whole} % {.whole}",
    ast.USub: "-{.number}",
    ast.Not: "int({.number} == 0)",
}
ORDERINGS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
MOST_TRIED = 300  # `in` tries each item in turn
USUAL_LOOKUPS: list[Any] = [kind.__getattribute__ for kind in (object, type, ModuleType)]


class Expressions(ast.NodeVisitor):
    """Nothing here has a side effect. So it is safe to compute more than Python would."""

    def __init__(self, program: Program, function: FunctionType) -> None:
        self.program, self.function = program, function
        self.outside = used_by(function)
        #: A comprehension's names hide the function's. One that has no value yet is None.
        self.inner: dict[str, Value | None] = {}
        self.variables: dict[str, Value] = {}

    def generic_visit(self, node: ast.AST) -> Any:
        raise CompileError("this kind of statement or expression is not compiled")

    def visit_Constant(self, node: ast.Constant) -> Value:
        return known(node.value)

    def visit_Name(self, node: ast.Name) -> Value:
        if node.id in self.inner:
            value = self.inner[node.id]
        elif variable := self.variables.get(node.id):
            copies = (self.program.let(f"assigned({part})") for part in variable.parts)
            value = Value(variable.kind, tuple(copies))
        else:
            thing = self.outside.get(node.id, UNDEFINED)
            value = None if thing is UNDEFINED else known(thing)
        if value is None:
            raise CompileError(f"{node.id} may have no value")
        return value

    def visit_Tuple(self, node: ast.Tuple | ast.List) -> Value:
        sort = tuple if isinstance(node, ast.Tuple) else list
        return written(sort, [*map(self.visit, node.elts)])

    visit_List = visit_Tuple

    def visit_BinOp(self, node: ast.BinOp) -> Value:
        left, right = self.visit(node.left), self.visit(node.right)
        if isinstance(node.op, ast.Pow) and right == known(2):
            return self.operate(ast.Mult, number(left.whole), left)
        return self.operate(type(node.op), left, right)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> Value:
        return self.operate(type(node.op), self.visit(node.operand))

    def operate(self, operator: type[ast.AST], *operands: Value) -> Value:
        if operator not in ARITHMETIC:
            raise CompileError("this operator is not compiled")
        return number(self.program.let(ARITHMETIC[operator].format(*operands)))

    def visit_BoolOp(self, node: ast.BoolOp) -> Value:
        result = self.program.let(self.visit(node.values[0]).number)
        goes_on = "!= 0" if isinstance(node.op, ast.And) else "== 0"
        for later in node.values[1:]:
            with self.program.block(f"if {result} {goes_on}"):
                self.program.emit(f"{result} = {self.visit(later).number}")
        return number(result)

    def visit_IfExp(self, node: ast.IfExp) -> Value:
        test, result = self.visit(node.test).number, self.program.name()
        for header, branch in (f"if {test} != 0", node.body), ("else", node.orelse):
            with self.program.block(header):
                self.program.emit(f"{result} = {self.visit(branch).number}")
        return number(result)

    def visit_Compare(self, node: ast.Compare) -> Value:
        values = [self.visit(each) for each in (node.left, *node.comparators)]
        tests = map(self._compared, node.ops, values, values[1:])
        return number(self.program.let(" & ".join(tests)))

    def _compared(self, operator: ast.cmpop, one: Value, other: Value) -> str:
        program = self.program
        if sign := ORDERINGS.get(type(operator)):
            return f"int({one.number} {sign} {other.number})"
        if isinstance(operator, ast.Eq | ast.NotEq):
            holds = program.equal(one, other)
        elif isinstance(operator, ast.In | ast.NotIn):
            if type(table := other.thing) in (set, frozenset, dict) and len(table) > MOST_TRIED:
                raise CompileError(f"Python is quicker to look among more than {MOST_TRIED} keys")
            holds, place = program.let("0"), program.name()
            with program.block(f"for {place} in range({program.length(other)})"):
                program.emit(f"{holds} |= {program.equal(one, program.item(other, place))}")
        else:
            raise CompileError("`is` is not compiled")
        return holds if isinstance(operator, ast.Eq | ast.In) else f"(1 - {holds})"

    def visit_Subscript(self, node: ast.Subscript) -> Value:
        program, whole = self.program, self.visit(node.value)
        if type(whole.thing) is dict:
            return program.entry(whole.thing, self.visit(node.slice))
        kind, parts = whole = program.sequence(whole)
        if getattr(kind, "type", None) not in (tuple, list, range):
            raise CompileError(f"it uses [ ] on {whole}")
        if not isinstance(node.slice, ast.Slice):
            index = self.visit(node.slice).whole
            return program.item(whole, program.let(f"place({index}, {program.length(whole)})"))
        if not isinstance(kind, Stored):
            raise CompileError("it slices a tuple or a list that it has made")
        ends = node.slice.lower, node.slice.upper, node.slice.step
        given = ", ".join(self.visit(end).whole if end else "None" for end in ends)
        cut = program.let(f"slice({given}).indices({parts[1]})")
        start = f"{parts[0]} + {cut}[0] * {parts[2]}"
        length = f"len(range({cut}[0], {cut}[1], {cut}[2]))"
        return Value(kind, tuple(map(program.let, (start, length, f"times({parts[2]}, {cut}[2])"))))

    def visit_Attribute(self, node: ast.Attribute) -> Value:
        owner, name = self.visit(node.value), node.attr
        thing, goal = owner.thing, self.program.goal
        if self.is_board(owner):
            if name == "blank":
                return self.program.item(self.program.cells_of(owner), "0")
            if name in ("rows", "cols", "shape"):
                return known(getattr(goal, name))
        elif isinstance(owner.kind, Known) and not name.startswith("__"):
            found = getattr_static(thing, name, UNDEFINED)
            is_usual = type(thing).__getattribute__ in USUAL_LOOKUPS
            is_held = isinstance(thing, ModuleType) or not hasattr(type(found), "__get__")
            if found is not UNDEFINED and is_usual and is_held:  # and so no code computes it
                return known(found)
        raise CompileError(f"it uses .{name} of {owner}")

    def is_board(self, value: Value) -> bool:
        """Whether it is the board, the goal, or another of their shape."""
        return value.kind == BOARD or type(value.thing) is type(self.program.goal)
