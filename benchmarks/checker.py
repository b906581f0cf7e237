"""How well the checker judges: on every small mutation of each worked solution.

uv run python benchmarks/checker.py [EXERCISE ...]

Which mutants are really wrong is decided in checker_oracles.py. It needs Linux.
The command fails if the two disagree on any mutant.
"""

import ast
import copy
import resource
import signal
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from checker_oracles import ORACLES

from fifteen._support.line_watch import EndlessError
from fifteen.exercises import solution
from fifteen.exercises.catalogue import COURSE
from fifteen.exercises.isolation import CALL_SECONDS
from fifteen.exercises.trial import judged

OPERATORS = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE],
    [ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn],
    [ast.Is, ast.IsNot],
    [ast.Add, ast.Sub, ast.Mult],
    [ast.FloorDiv, ast.Mod, ast.Div],
    [ast.And, ast.Or],
]
LOOKALIKES = [
    ["min", "max"], ["all", "any"], ["set", "list"], ["g", "h"], ["start", "goal"],
    ["rows", "cols"], ["pop", "popleft"], ["append", "appendleft"], ["move", "state"],
]  # fmt: skip
ORACLE_SECONDS = 10  # of processor time, for all its cases; a right answer needs a few at most


def others(thing: Any, groups: list[list[Any]]) -> list[Any]:
    return [other for group in groups if thing in group for other in group if other != thing]


def changed(node: ast.AST, **fields: Any) -> ast.AST:
    node = copy.copy(node)
    vars(node).update(fields)
    return node


def replacements(node: ast.AST, names: list[str]) -> Iterator[ast.AST]:
    """Each slip that could stand in this node's place."""
    match node:
        case ast.Compare(ops=ops):
            for place, op in enumerate(ops):
                for other in others(type(op), OPERATORS):
                    yield changed(node, ops=[*ops[:place], other(), *ops[place + 1 :]])
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (changed(node, op=other()) for other in others(type(node.op), OPERATORS))
            if not isinstance(node, ast.AugAssign):
                yield from node.values if isinstance(node, ast.BoolOp) else (node.left, node.right)
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(value=int(number)) if not isinstance(number, bool):
            yield from (ast.Constant(number + step) for step in (-1, 1))
        case ast.Attribute():
            yield from (changed(node, attr=other) for other in others(node.attr, LOOKALIKES))
        case ast.Name(ctx=ast.Load()):
            choices = names if node.id in names else others(node.id, LOOKALIKES)
            yield from (changed(node, id=other) for other in choices if other != node.id)
        case ast.If() | ast.IfExp():
            yield from (changed(node, test=ast.Constant(always)) for always in (True, False))
        case ast.Continue():
            yield ast.Break()
        case ast.Break():
            yield ast.Continue()
        case ast.Assign() | ast.Expr() | ast.Return():
            yield ast.Pass()


def mutants(name: str) -> list[str]:
    tree = ast.parse(solution(name).strip("`").removeprefix("python"))
    nodes, found = list(ast.walk(tree)), {ast.unparse(tree): None}
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    names = sorted({*stored, *(n.arg for n in nodes if isinstance(n, ast.arg))} - {"_"})
    for node in nodes:
        for replacement in replacements(node, names):
            found[ast.unparse(copy.deepcopy(tree, {id(node): replacement}))] = None
    return list(found)[1:]


def out_of_time(*_: Any) -> None:
    raise EndlessError


def set_limits() -> None:
    """Like `check`, stop a mutant that takes all the time or all the memory."""
    signal.signal(signal.SIGVTALRM, out_of_time)
    resource.setrlimit(resource.RLIMIT_AS, (3 << 30, 3 << 30))


def allow(seconds: float) -> None:
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)


def both_verdicts(name: str, code: str) -> tuple[bool, bool]:
    """Whether the mutant is right, and whether the checker passes it."""
    defined: dict[str, Any] = {}
    exec(compile(code, "<mutant>", "exec"), defined)
    *_, function = defined.values()
    allow(ORACLE_SECONDS)
    try:
        ORACLES[name](function)
        is_right = True
    except (Exception, EndlessError):
        is_right = False
    # The judge runs here, to save starting a process, under the limit that `check` gives it.
    allow(CALL_SECONDS)
    passed = judged(COURSE[name][0].judge, function, 0, lambda: allow(CALL_SECONDS)).passed
    allow(0)
    return is_right, passed


def main() -> int:
    total = Counter[tuple[bool, bool]]()
    with ProcessPoolExecutor(initializer=set_limits) as pool:
        for name in sys.argv[1:] or ORACLES:
            codes = mutants(name)
            verdicts = list(pool.map(both_verdicts, [name] * len(codes), codes))
            for code, (is_right, passed) in zip(codes, verdicts, strict=True):
                if is_right != passed:
                    print(f"{'Refused' if is_right else 'Missed'}:\n{code}\n")
            total.update(verdicts)
            report(name, Counter(verdicts))
    report("all", total)
    return bool(total[True, False] + total[False, True])


def report(name: str, counts: Counter[tuple[bool, bool]]) -> None:
    caught, refused = counts[False, False], counts[True, False]
    wrong, right = caught + counts[False, True], refused + counts[True, True]
    print(
        f"{name}: caught {caught} of {wrong} wrong, refused {refused} of {right} right", flush=True
    )


if __name__ == "__main__":
    sys.exit(main())
