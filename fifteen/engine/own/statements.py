"""A function's statements, and the translation of a whole heuristic."""

import ast
from inspect import CO_VARARGS, CO_VARKEYWORDS
from types import FunctionType
from typing import Any

from fifteen._support.definitions import definition_of
from fifteen.board import Board
from fifteen.engine.own.calls import Calls
from fifteen.engine.own.program import Program
from fifteen.engine.own.values import BOARD, NUMBER, Kind, Known, Value, known, one_kind, width
from fifteen.errors import CompileError


def translate(h: Any, goal: Board) -> tuple[Any, list[int]]:
    """The machine code of a heuristic, and its memory, from the values that it uses just now."""
    if not isinstance(h, FunctionType):
        raise CompileError("it is not a plain function, made with def or lambda and with no cache")
    program = Program(goal)
    try:
        result = Statements(program, h).helper(h, [Value(BOARD), Value(Known(goal))])
    except RecursionError:
        raise CompileError("a function in it calls itself") from None
    if result.kind != NUMBER:
        raise CompileError("what it returns is not a number")
    return program.compiled(result.parts[0]), program.memory


class Statements(Calls):
    """One function, for the kinds of arguments that one call gives it."""

    def __init__(self, program: Program, function: FunctionType) -> None:
        super().__init__(program, function)
        self.results, self.line = list[Kind](), 0

    def helper(self, function: Any, given: list[Value]) -> Value:
        program, arguments = self.program, _bound(function, given)
        name, kind = Statements(program, function)._define(arguments)
        parts = [part for value in arguments.values() for part in value.parts]
        result = program.let(f"{name}({', '.join(['m', *parts])})")
        return Value(kind, tuple(program.let(f"{result}[{n}]") for n in range(width(kind))))

    def _define(self, arguments: dict[str, Value]) -> tuple[str, Kind]:
        program, tree = self.program, definition_of(self.function)
        if tree is None:
            name = self.function.__name__
            raise CompileError(f"the source of {name} is not at hand, or has changed")
        caller = program.lines, program.depth
        program.lines, program.depth = [], 1
        parameters = [part for name in arguments for part in self._variable(name, arguments[name])]
        self.line = tree.lineno
        try:
            self._run([ast.Return(tree.body)] if isinstance(tree, ast.Lambda) else tree.body)
            kind = one_kind(self.results or ["nothing"])
        except CompileError as error:
            place = f"in line {self.line} of {self.function.__name__}, "
            raise CompileError(f"{place * (not str(error).startswith('in line'))}{error}") from None
        names = [part for value in self.variables.values() for part in value.parts]
        unset = [f"    {part} = UNSET" for part in names if part not in parameters]
        header = f"@njit\ndef {(name := program.name())}({', '.join(['m', *parameters])}):"
        falls_off = "    raise ValueError"  # Python would give None
        program.functions.append("\n".join([header, *unset, *program.lines, falls_off]))
        program.lines, program.depth = caller
        return name, kind

    def _run(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            self.line = getattr(statement, "lineno", self.line)
            if isinstance(statement, ast.For | ast.While) and statement.orelse:
                raise CompileError("a loop has an else")
            self.visit(statement)

    def _variable(self, name: str, value: Value) -> tuple[str, ...]:
        """The numbers that hold a name's value. It has one kind all through the function."""
        if name not in self.variables:
            parts = tuple(self.program.name() for _ in value.parts)
            self.variables[name] = Value(value.kind, parts)
        one_kind([self.variables[name].kind, value.kind])
        return self.variables[name].parts

    def _assign(self, target: ast.expr, value: Value) -> None:
        for name, item in self.unpacked(target, value):
            for variable, part in zip(self._variable(name, item), item.parts, strict=True):
                self.program.emit(f"{variable} = {part}")

    def visit_Assign(self, node: ast.Assign) -> None:
        value = self.visit(node.value)
        for target in node.targets:
            self._assign(target, value)

    def visit_AnnAssign(self, node: ast.AnnAssign) -> None:
        if node.value:
            self._assign(node.target, self.visit(node.value))

    def visit_AugAssign(self, node: ast.AugAssign) -> None:
        result = self.operate(type(node.op), self.visit(node.target), self.visit(node.value))
        self._assign(node.target, result)

    def visit_If(self, node: ast.If) -> None:
        with self.program.block(f"if {self.visit(node.test).number} != 0"):
            self._run(node.body)
        with self.program.block("else"):
            self._run(node.orelse)

    def visit_For(self, node: ast.For) -> None:
        with self.loop(self.walk(node.iter)) as item:
            self._assign(node.target, item)
            self._run(node.body)

    def visit_While(self, node: ast.While) -> None:
        with self.program.block("while True"):
            self.program.emit(f"if {self.visit(node.test).number} == 0: break")
            self._run(node.body)

    def visit_Break(self, node: ast.Break | ast.Continue | ast.Pass) -> None:
        self.program.emit(ast.unparse(node))

    visit_Continue = visit_Pass = visit_Break

    def visit_Expr(self, node: ast.Expr) -> None:
        self.visit(node.value)  # such as a docstring

    def visit_Return(self, node: ast.Return) -> None:
        kind, parts = self.visit(node.value or ast.Constant(None))
        self.results.append(kind)
        self.program.emit(f"return ({', '.join(parts)},)")


def _bound(function: FunctionType, given: list[Value]) -> dict[str, Value]:
    """Each parameter with its value."""
    code, defaults = function.__code__, function.__defaults__ or ()
    missing = code.co_argcount - len(given)
    has_stars = code.co_kwonlyargcount or code.co_flags & (CO_VARARGS | CO_VARKEYWORDS)
    if has_stars or not 0 <= missing <= len(defaults):
        raise CompileError(f"{function.__name__} does not take {len(given)} plain arguments")
    values = [*given, *map(known, defaults[len(defaults) - missing :])]
    return dict(zip(code.co_varnames, values, strict=False))
