import ast
import re
from collections import Counter

import build
import nbformat
import pytest

from fifteen.lab.outputs import LIVE_VIEW

each_notebook = pytest.mark.parametrize("source", build.sources(), ids=lambda path: path.stem)
CHAPTERS = [source for source in build.sources() if source.name[0].isdigit()]
each_chapter = pytest.mark.parametrize("source", CHAPTERS, ids=lambda path: path.stem)
main_path = pytest.mark.parametrize("source", CHAPTERS[:7], ids=lambda path: path.stem)
#: A cell that shows nothing could still add to a list each time that it runs.
SIZES = """{
    name: len(value)
    for name, value in list(globals().items())
    if isinstance(value, list | dict | set) and name[0] != "_" and name not in ("In", "Out")
}"""
MEASURES = re.compile(r"seconds|perf_counter|timeit|tracemalloc")
COMPREHENSIONS = ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def shown_by(cell):
    """A cell's text and pictures. Where it measures time or memory, only the words."""
    bundles = [out.get("data") or {"text/plain": out.text} for out in cell.outputs]
    bundles = [data for data in bundles if data.get("text/plain") and not is_progress_bar(data)]
    texts = [data["text/plain"] for data in bundles]
    if MEASURES.search(" ".join([cell.source, *texts])):
        return [re.sub(r"[\d.,\s]+", " ", text) for text in texts]
    return texts + [data.get("image/png") or data.get("text/html") for data in bundles]


def is_progress_bar(data):
    return LIVE_VIEW in data and "image/png" not in data


def run_twice(notebook, folder):
    """Run each cell twice in a row. Give the source of those for which it made a difference."""
    sources = [cell.source for cell in code_cells(notebook)]
    notebook.cells = [
        nbformat.v4.new_code_cell(code) for source in sources for code in (source, SIZES) * 2
    ]
    cells = build.execute(notebook, folder).cells
    assert all(cell.execution_count for cell in cells)
    shown = [shown_by(cell) for cell in cells]
    runs = [shown[start : start + 4] for start in range(0, len(shown), 4)]
    return [source for source, run in zip(sources, runs, strict=True) if run[:2] != run[2:]]


def notebook_of(*codes):
    cells = [nbformat.v4.new_code_cell(code) for code in codes]
    return nbformat.v4.new_notebook(cells=cells, metadata=build.METADATA)


@pytest.mark.slow
@each_notebook
def test_it_runs_alone_without_a_warning_and_each_cell_twice_alike(source, tmp_path):
    notebook = nbformat.read(build.built(source), 4)
    assert run_twice(notebook, tmp_path) == []
    assert "This view could not start" not in nbformat.writes(notebook)


def test_a_cell_that_differs_the_second_time_is_noticed(tmp_path):
    steady = "rows, n = [], 0", "import time; print(time.perf_counter(), 's')"
    growing = ["rows.append(1)", "n += 1; n"]
    assert run_twice(notebook_of(*steady, *growing), tmp_path) == growing


def test_a_warning_fails_a_notebook(tmp_path):
    with pytest.raises(RuntimeError, match="careful"):
        build.execute(notebook_of("import warnings; warnings.warn('careful')"), tmp_path)


@each_notebook
def test_the_stored_notebook_is_built_from_its_source(source):
    assert build.is_current(source), "run notebooks/source/build.py"
    assert build.built(source).stat().st_size < 2_000_000
    notebook = nbformat.read(build.built(source), 4)
    assert set(notebook.metadata) == {"kernelspec", "language_info", "fifteen"}
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    pages = "".join(output.get("data", {}).get("text/html", "") for output in outputs)
    assert bool(pictures) == (source.stem != "glossary")
    assert all(output.metadata["image/png"]["alt"] for output in pictures)
    assert all(re.search(' alt="[^"]', image) for image in re.findall("<img [^>]*>", pages))
    assert not any(LIVE_VIEW in output.get("data", {}) for output in outputs)


@each_notebook
def test_it_needs_no_tricks(source):
    text = source.read_text(encoding="utf-8")
    assert not re.search(r"%run|sys\.path|pip install|filterwarnings|!\[.*\]\(http", text)


@each_notebook
def test_no_stored_output_answers_a_prediction(source):
    is_asked = False
    for cell in nbformat.read(build.built(source), 4).cells:
        if cell.cell_type == "markdown":
            is_asked = "Predict first" in cell.source or (is_asked and cell.source[0] != "#")
        elif build.ANSWER in cell.metadata.get("tags", []):
            [output] = cell.outputs
            assert output.data["text/html"].startswith(f"<details><summary>{build.SHOW}<")
            assert set(output.data) == {"text/html", "text/plain"}
            is_asked = False
        elif cell.outputs:
            is_to_try = re.search(r"widgets\.(play|ugolki)\(|practice=True", cell.source)
            assert is_to_try or not is_asked, f'tag this cell "{build.ANSWER}":\n{cell.source}'
            is_asked = False


def names_in(code):
    """The names that a cell sets, and those that it takes from other cells."""
    made, taken = set(), set()

    def visit(node, known):
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            known.add(node.id)
        elif isinstance(node, ast.Name) and node.id not in known:
            taken.add(node.id)
        elif isinstance(node, ast.alias):
            known.add(node.asname or node.name)
        elif isinstance(node, ast.arg):
            known.add(node.arg)
        elif isinstance(node, ast.FunctionDef | ast.ClassDef):
            known.add(node.name)
        elif isinstance(node, ast.Assign):
            children = [node.value, *node.targets]
        elif isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
            children = [ast.Name(node.target.id, ast.Load()), *children]
        elif isinstance(node, COMPREHENSIONS):
            children = node.generators + children
        if isinstance(node, (ast.FunctionDef, ast.ClassDef, ast.Lambda, *COMPREHENSIONS)):
            known = set(known)
        for child in children:
            visit(child, known)

    visit(ast.parse(code), made)
    return made, taken


@each_chapter
def test_a_name_that_cells_share_is_set_once_so_that_a_reader_can_go_back(source):
    cells = code_cells(build.read_source(source))
    codes = [re.sub(r"(?m)^(from|import) [^(\n]*$", "", cell.source) for cell in cells]
    made, taken = zip(*map(names_in, codes), strict=True)
    times = Counter(name for names in made for name in names)
    assert {name for name in set().union(*taken) if times[name] > 1} == set()


@each_notebook
def test_the_optional_sections_can_be_skipped(source):
    is_optional, skipped = False, set()
    for cell in build.read_source(source).cells:
        if cell.cell_type == "code":
            made, taken = names_in(cell.source)
            assert is_optional or not taken & skipped
            skipped = skipped | made if is_optional else skipped - made
        elif cell.source.startswith("## "):
            is_optional = cell.source.startswith("## Optional")


@main_path
def test_the_main_path_keeps_to_plain_python(source):
    for cell in code_cells(build.read_source(source)):
        assert not re.search(r"pandas|networkx|\.(query|groupby|pivot_table)\(", cell.source)
        for node in ast.walk(ast.parse(cell.source)):
            assert not isinstance(node, ast.Starred | ast.Lambda), cell.source
            if isinstance(node, COMPREHENSIONS):
                loops = [part for part in ast.walk(node) if isinstance(part, ast.comprehension)]
                assert len(loops) == 1, cell.source
