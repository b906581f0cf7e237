"""Compile a function so that it fails as it would in Python, and never hangs or crashes.

Numba checks indices and divisions when it is asked to. Two more checks are added to its form of the
code: a loop may not go round for ever, and a name that has no value yet holds None, not garbage.
"""

from collections.abc import Callable
from typing import Any

import numba
from numba.core import analysis, compiler, compiler_machinery, ir, untyped_passes

from fifteen.engine.machine import inlined

MOST_TURNS = 10_000_000  # of all the loops in one call


class EndlessLoopError(Exception):
    """A loop went round too often."""


@inlined
def _one_more_turn(turns: int) -> int:
    if turns > MOST_TURNS:
        raise EndlessLoopError
    return turns + 1


def _maybe_unassigned(blocks: Any, graph: Any) -> set[str]:
    """The names that some way through the function reads before it has written them."""
    reads, writes = analysis.compute_use_defs(blocks)
    waiting = list(blocks)
    while waiting:
        block = waiting.pop()
        for before, _ in graph.predecessors(block):
            if passed_on := reads[block] - writes[before] - reads[before]:
                reads[before] |= passed_on
                waiting.append(before)
    return {name for name in reads[graph.entry_point()] if not name.startswith("$")}


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _AddGuards(compiler_machinery.FunctionPass):
    _name = "fifteen_guards"

    def __init__(self) -> None:
        compiler_machinery.FunctionPass.__init__(self)

    def run_pass(self, state: Any) -> bool:
        code = state.func_ir
        graph = analysis.compute_cfg_from_blocks(code.blocks)
        entry, unassigned = code.blocks[graph.entry_point()], _maybe_unassigned(code.blocks, graph)
        turns, count = (ir.Var(entry.scope, name, entry.loc) for name in ("turns$", "count$"))

        def assign(block: Any, name: Any, value: Any) -> None:
            block.prepend(ir.Assign(value, name, block.loc))
            code._definitions[name.name].append(value)

        for header in graph.loops():
            assign(code.blocks[header], turns, ir.Expr.call(count, [turns], (), entry.loc))
        for name in unassigned:
            assign(entry, ir.Var(entry.scope, name, entry.loc), ir.Const(None, entry.loc))
        assign(entry, turns, ir.Const(0, entry.loc, use_literal_type=False))
        assign(entry, count, ir.Global("count$", _one_more_turn, entry.loc))
        return True


class _GuardedCompiler(compiler.CompilerBase):
    def define_pipelines(self) -> list[Any]:
        passes = compiler.DefaultPassBuilder.define_nopython_pipeline(self.state)
        passes.add_pass_after(_AddGuards, untyped_passes.InlineClosureLikes)
        passes.finalize()
        return [passes]


def guarded(function: Callable[..., Any]) -> Any:
    """The function, to be compiled when its types are known."""
    options: Any = {"boundscheck": True, "error_model": "python"}  # or it inherits its caller's
    return numba.njit(pipeline_class=_GuardedCompiler, **options)(function)
