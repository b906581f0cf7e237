"""What a Python value is in translated code: a kind, known beforehand, and some numbers."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from fifteen.engine.own.checks import LIMIT
from fifteen.errors import CompileError

NUMBER, BOARD = "a number", "the board"


@dataclass(frozen=True)
class Written:
    """A tuple or a list such as (a, b). Its parts are those of its items."""

    type: type
    items: tuple["Kind", ...]


@dataclass(frozen=True)
class Stored:
    """A sequence in the memory. Its parts are its start, its length and its step."""

    type: type
    item: "Kind | None"  # None for a range, whose items are the places themselves


@dataclass(frozen=True, eq=False)
class Known:
    """Something from outside the function. Nothing that is translated can change it."""

    thing: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and self.thing is other.thing


Kind = str | Written | Stored | Known


class Value(NamedTuple):
    """Each part is a literal, or the name of a number that is assigned only once."""

    kind: Kind
    parts: tuple[str, ...] = ("0",)

    @property
    def thing(self) -> Any:
        """What it is, if it is from outside."""
        return self.kind.thing if isinstance(self.kind, Known) else None

    @property
    def number(self) -> str:
        if self.kind != NUMBER:
            raise CompileError(f"it uses {self} where only a number is compiled")
        return self.parts[0]

    @property
    def whole(self) -> str:
        """Numba has no | for a float, so it refuses the function if this may be one."""
        return f"({self.number} | 0)"

    def __str__(self) -> str:
        sort = getattr(self.kind, "type", type(self.thing))
        return self.kind if isinstance(self.kind, str) else f"a value of type {sort.__name__}"


def number(text: object) -> Value:
    return Value(NUMBER, (str(text),))


def known(thing: Any) -> Value:
    """A value from outside. NumPy's numbers and other subclasses have arithmetic of their own."""
    if type(thing) is bool:
        return number(f"int({thing})")
    if type(thing) in (int, float):
        if not (abs(thing) < LIMIT or abs(thing) == float("inf")):
            raise CompileError("it has NaN, or a number past 2**53")
        return number(f"({thing!r})")
    return Value(Known(thing))


def written(sort: type, items: list[Value]) -> Value:
    parts = tuple(part for item in items for part in item.parts)
    if not parts:
        raise CompileError("it makes an empty list or tuple")
    return Value(Written(sort, tuple(item.kind for item in items)), parts)


def width(kind: Kind) -> int:
    """How many parts a value of this kind has."""
    if isinstance(kind, Written):
        return sum(map(width, kind.items))
    return 3 if isinstance(kind, Stored) else 1


def one_kind(kinds: list[Kind]) -> Kind:
    if any(kind != kinds[0] for kind in kinds):
        raise CompileError("a name, a list or a result holds values of different kinds")
    return kinds[0]
