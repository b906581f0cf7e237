"""Run one cell of a chapter, after only as much of the earlier ones as it needs.

A chapter sets each shared name in one cell only, so a name says which cell that is.
"""

import ast
import builtins
import linecache
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout, suppress
from copy import copy
from io import StringIO
from symtable import SymbolTable, symtable
from typing import Any, TypeGuard

Statements = list[ast.stmt]


class Chapter:
    """The names that a kernel would hold."""

    def __init__(self, **given: Any) -> None:
        self.given = {"__name__": "__main__", "__builtins__": builtins, **given}
        self.names: dict[str, Any] = dict(self.given)
        self.ran: dict[int, str] = {}  # the text of each cell that the names come from

    def run(self, cells: list[str], number: int, on_needed: Callable[[int], object]) -> Any:
        """The value of the cell's last expression. `on_needed` is told of each cell before it."""
        statements = ast.parse(cells[number], "the cell").body
        self.ran.pop(number, None)
        self._forget_if_edited(cells)
        self._provide(statements, cells[:number], on_needed)
        return self._execute(statements, cells[number], number)

    def refresh(self, cells: list[str], number: int, on_needed: Callable[[int], object]) -> None:
        """Bring up to date what the cell's last statement names, without running that."""
        last = ast.parse(cells[number], "the cell").body[-1:]
        self._forget_if_edited(cells)
        self._provide(last, cells[: number + 1], on_needed)
        for name in _names_used(last) - self.names.keys() - vars(builtins).keys():
            raise NameError(f"{name} is not defined. Run its cell to see why")

    def _forget_if_edited(self, cells: list[str]) -> None:
        if any(cells[number] != text for number, text in self.ran.items()):
            self.ran.clear()
            self.names.clear()  # in place, since a view looks its functions up here
            self.names.update(self.given)

    def _provide(
        self, statements: Statements, earlier: list[str], on_needed: Callable[[int], object]
    ) -> None:
        setters = {
            name: (number, part)
            for number, cell in enumerate(earlier)
            for part in _parts(cell)
            for name in _names_set(part)
        }
        for name in sorted(_names_used(statements) & setters.keys(), key=lambda n: setters[n][0]):
            if name not in self.names:
                number, part = setters[name]
                on_needed(number)
                self._provide(part, earlier[: number + 1], on_needed)  # with its own imports
                with redirect_stdout(StringIO()):
                    self._execute(part, earlier[number], number)

    def _execute(self, statements: Statements, source: str, number: int) -> Any:
        self.ran[number] = source
        file = f"<cell {number}, {hash(source)}>"
        linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
        last = statements[-1] if statements else None
        shown = last.value if isinstance(last, ast.Expr) else None
        body = ast.Module(statements[:-1] if shown else statements, [])
        exec(compile(body, file, "exec"), self.names)
        return shown and eval(compile(ast.Expression(shown), file, "eval"), self.names)


def _parts(cell: str) -> Iterator[Statements]:
    """What can be run apart: each name that is imported, and all the rest but what is shown."""
    with suppress(SyntaxError):  # a half-written answer sets nothing
        rest: Statements = []
        for statement in ast.parse(cell).body:
            if _imports_by_name(statement):
                for alias in statement.names:
                    alone = copy(statement)
                    alone.names = [alias]
                    yield [alone]
            else:
                rest.append(statement)
        yield rest[:-1] if rest and isinstance(rest[-1], ast.Expr) else rest


def _imports_by_name(statement: ast.stmt) -> TypeGuard[ast.Import | ast.ImportFrom]:
    return isinstance(statement, ast.Import | ast.ImportFrom) and statement.names[0].name != "*"


def _table(statements: Statements) -> SymbolTable:
    return symtable("\n".join(map(ast.unparse, statements)), "the cell", "exec")


def _names_set(statements: Statements) -> set[str]:
    with suppress(SyntaxError):
        symbols = _table(statements).get_symbols()
        return {each.get_name() for each in symbols if each.is_assigned() or each.is_imported()}
    return set()


def _names_used(statements: Statements) -> set[str]:
    """The global names that are read, in functions too, and are not set here."""

    def read_in(table: SymbolTable) -> set[str]:
        own = {s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced()}
        return own.union(*map(read_in, table.get_children()))

    with suppress(SyntaxError):  # running it will say so, with the right line
        return read_in(_table(statements)) - _names_set(statements)
    return set()
