"""The rules in docs/development.md that keep the package readable."""

import ast
import inspect
import re
import subprocess
import sys
import tomllib
from importlib import import_module
from importlib.metadata import packages_distributions
from pathlib import Path

import networkx as nx
import pytest

from fifteen.solver.algorithms import SEARCHES

PACKAGE = Path(__file__).parent.parent / "fifteen"
#: A part may import the parts in earlier layers. No module may be part of a circle.
LAYERS = [
    {"errors", "_support"},
    {"problem", "frontier", "trace", "result", "run", "search"},
    {"deepening", "both_ends", "graphs", "grids"},
    {"notation", "board", "parity", "heuristics", "puzzle", "construction", "datasets"},
    {"explaining", "observing", "ugolki"},
    {"engine"},
    {"auditing", "solver"},
    {"views"},
    {"draw", "lab"},
    {"experiments", "exams"},
    {"widgets", "exercises", "teaching"},
    {"cli"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
STANDARD_LIBRARY_ONLY = set().union(*LAYERS[1:5], *LAYERS[6:8])
FACADES = {"__init__.py", "__main__.py"}
MODULES = [m for m in PACKAGE.rglob("*.py") if m.parent != PACKAGE or m.name not in FACADES]
PUBLIC = ["datasets", "draw", "engine", "exams", "exercises", "experiments", "notation", "teaching"]
PUBLIC = ["fifteen", *(f"fifteen.{name}" for name in [*PUBLIC, "grids", "ugolki", "widgets"])]


def part_of(module):
    return module.relative_to(PACKAGE).parts[0].removesuffix(".py")


def name_of(module):
    return ".".join(module.relative_to(PACKAGE.parent).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def imports(module):
    """Every name that a module imports, inside functions too, as a list of its dotted pieces."""
    for node in ast.walk(ast.parse(module.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


def test_imports_point_one_way():
    upward, foreign = set(), set()
    for module in MODULES:
        part = part_of(module)
        for top, *rest in imports(module):
            if top == "fifteen":
                if DEPTH.get(rest[0], 0) > DEPTH[part]:
                    upward.add((module.name, rest[0]))
            elif top not in sys.stdlib_module_names and (
                part in STANDARD_LIBRARY_ONLY or (top == "numba" and part != "engine")
            ):
                foreign.add((module.name, top))
    assert upward == set()
    assert foreign == set()


def test_the_top_level_runs_on_the_standard_library_alone():
    modules = ", ".join(name_of(module) for module in MODULES if module.parent == PACKAGE)
    program = f"import {modules}; print(fifteen.solve('1 2 3/7 0 8/5 6 4').length)"
    command = [sys.executable, "-S", "-c", program]  # -S leaves site-packages out
    assert subprocess.check_output(command, cwd=PACKAGE.parent, text=True).split() == ["10"]


def test_imports_make_no_circle():
    graph = nx.DiGraph()
    names = {name_of(module) for module in MODULES}
    for module in MODULES:
        for pieces in imports(module):
            target = ".".join(pieces) if ".".join(pieces) in names else ".".join(pieces[:-1])
            if target in names:
                graph.add_edge(name_of(module), target)
    assert list(nx.simple_cycles(graph)) == []


def test_every_part_has_its_layer():
    assert set(map(part_of, MODULES)) == set(DEPTH)


def test_every_library_that_is_imported_is_declared():
    project = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = project["dependencies"] + project["optional-dependencies"]["cluster"]
    declared = {re.split("[<>=]", line)[0] for line in wanted}
    used = {pieces[0] for module in MODULES for pieces in imports(module)}
    homes = packages_distributions()
    libraries = used - sys.stdlib_module_names - {"fifteen"}
    assert {homes[library][0].lower().replace("_", "-") for library in libraries} <= declared


def test_nothing_outside_the_table_knows_an_algorithm_by_name():
    words = {word for row in SEARCHES.values() for word in (row.name, row.label)}
    for script in PACKAGE.glob("views/static/*.js"):
        code = re.sub(r"//.*", "", script.read_text("utf-8"))
        assert [word for word in words if re.search(rf"\b{re.escape(word)}(?!\w)", code)] == []
    for module in MODULES:
        if part_of(module) != "exercises":  # an exercise has its algorithm's name
            nodes = ast.walk(ast.parse(module.read_text("utf-8")))
            compared = [n for c in nodes if isinstance(c, ast.Compare) for n in ast.walk(c)]
            assert not words & {n.value for n in compared if isinstance(n, ast.Constant)}, module


@pytest.mark.parametrize(
    "line",
    [
        "construction ROW_TRICK",
        "deepening deepen depth_first",
        "engine.partitions PARTITIONS",
        "frontier Node PriorityQueue lowest_f lowest_h",
        "heuristics.branching effective_branching",
        "heuristics.patterns PatternDatabase",
        "search best_first breadth_first explore",
        "ugolki.evaluation way_left",
        "ugolki.lookahead alpha_beta minimax",
    ],
)
def test_what_released_chapters_import_is_still_there(line):
    path, *names = line.split()
    assert all(hasattr(import_module(f"fifteen.{path}"), name) for name in names)


@pytest.mark.parametrize("name", PUBLIC)
def test_every_public_name_has_a_docstring_and_is_in_the_manual(name):
    module, manual = import_module(name), (PACKAGE.parent / "docs/api.md").read_text("utf-8")
    section = re.search(rf"^## `{name}`\n(.*?)(?=^## |\Z)", manual, re.DOTALL | re.MULTILINE)[1]
    assert [n for n in module.__all__ if not re.search(rf"`{n}\b", section)] == []
    things = [thing for n in module.__all__ if callable(thing := getattr(module, n))]
    for kind in list(filter(inspect.isclass, things)):
        members = [getattr(kind, n) for n in vars(kind) if not n.startswith("_")]
        things += [m for m in members if inspect.isfunction(m) or isinstance(m, property)]
    assert [thing for thing in things if not thing.__doc__] == []
