"""What the compiled loops share: decorators, a few processor instructions and their counters."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast
from zlib import crc32

import numba
import numpy as np
from llvmlite import ir
from numba.core import caching, cgutils
from numba.core.cpu import CPUTargetOptions
from numba.extending import intrinsic

F = TypeVar("F", bound=Callable[..., Any])
Array = np.ndarray[Any, Any]

# Numba checks each signed index for being negative. An unsigned one needs no check.
u: Callable[[Any], Any] = np.uint64
signed: Callable[[Any], Any] = np.int64

# A loop runs for a slice of nodes and returns, with all it needs to go on kept in arrays. That is
# how Python gets to notice Ctrl-C, watch the clock and move a progress bar. These index `tally`.
GENERATED, EXPANDED, TOP, FOUND = range(4)

# Numba's cache and its option `_nrt` are not public. pyproject.toml bounds its releases, and if one
# of them should lack these parts, the code is only slower, or compiled in every process.
FunctionCache: Any = getattr(caching, "FunctionCache", object)
CACHE_PARTS = ("load_overload", "save_overload", "flush", "_index_key")
SOURCES = crc32(b"".join(map(Path.read_bytes, sorted(Path(__file__).parent.glob("*.py")))))


class _ForgivingCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache of machine code. A damaged file or a full disk only costs a compilation."""

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except Exception:  # unpickling a damaged file can raise anything
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().save_overload(sig, data)

    def _index_key(self, *arguments: Any) -> Any:
        """Numba watches a function's own file, but not the files of those that it calls."""
        return super()._index_key(*arguments), SOURCES


def new_counters() -> tuple[Array, Array]:
    """A `tally` that has counted the root; and the bound with the lowest f that was beyond it."""
    return np.array([1, 0, 0, 0], np.int64), np.zeros(2)


def compiled(function: F, allocates: bool = False) -> F:
    """Compile on first use, and keep the machine code on disk if there is anywhere to keep it."""
    dispatcher: Any = _jit(function, allocates)
    if hasattr(dispatcher, "_cache") and all(hasattr(FunctionCache, p) for p in CACHE_PARTS):
        with suppress(RuntimeError):  # no folder is writable
            dispatcher._cache = _ForgivingCache(function)  # as `cache=True` does with its own kind
    return cast(F, dispatcher)


def uncached(function: F, allocates: bool = False) -> F:
    """Compile on first use, in each process anew."""
    return _jit(function, allocates)


def inlined(function: F) -> F:
    """Compile as a part of each caller, with no cost for the call."""
    return _jit(function, forceinline=True)


def template(function: F) -> F:
    """Paste into each caller before types are known, so that it may take another function."""
    return _jit(function, inline="always")


def _jit(function: F, allocates: bool = False, **options: Any) -> F:
    # Counting the references to each array would take longer than the search itself.
    if hasattr(CPUTargetOptions, "_nrt"):
        options["_nrt"] = allocates
    return cast(F, numba.njit(error_model="numpy", **options)(function))


def instruction(define: Callable[..., Any]) -> Callable[..., Any]:
    """A function that is written in LLVM's own instructions."""
    return cast(Callable[..., Any], cast(Any, intrinsic)(define))


@instruction
def count_ones(_context: Any, word: Any) -> Any:
    """How many bits of a word are 1."""
    return word(word), lambda context, builder, signature, args: builder.ctpop(args[0])


@instruction
def lowest_one(_context: Any, word: Any) -> Any:
    """The place of the lowest bit that is 1."""
    never_zero = ir.Constant(ir.IntType(1), 1)
    return word(word), lambda context, builder, signature, args: builder.cttz(args[0], never_zero)


@instruction
def prefetch(_context: Any, array: Any, index: Any) -> Any:
    """Start to fetch array[index] from memory, and do not wait for it."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        address = builder.gep(context.make_array(array)(context, builder, args[0]).data, [args[1]])
        word = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [address.type, word, word, word])
        fetch = builder.module.declare_intrinsic("llvm.prefetch", [address.type], kind)
        builder.call(fetch, [address, word(0), word(3), word(1)])  # read, keep, data

    return numba.void(array, index), emit


@instruction
def copy_record(_context: Any, target: Any, source: Any) -> Any:
    """Copy a record as one block. Numba's own assignment moves it a byte at a time."""

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        size = context.get_constant(numba.intp, source.size)
        cast(Any, cgutils).raw_memcpy(builder, *args, size, 1)

    return numba.void(target, source), emit
