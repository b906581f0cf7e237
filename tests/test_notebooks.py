import re

import build
import nbformat
import pytest

from fifteen.lab.outputs import LIVE_VIEW

each_notebook = pytest.mark.parametrize("source", build.sources(), ids=lambda path: path.stem)


@pytest.mark.slow
@each_notebook
def test_it_runs_alone_on_a_fresh_kernel_without_a_warning(source, tmp_path):
    notebook = build.execute(nbformat.read(build.built(source), 4), tmp_path)
    assert all(cell.execution_count for cell in notebook.cells if cell.cell_type == "code")
    assert "This view could not start" not in nbformat.writes(notebook)


def test_a_warning_fails_a_notebook(tmp_path):
    cell = nbformat.v4.new_code_cell("import warnings; warnings.warn('careful')")
    with pytest.raises(RuntimeError, match="careful"):
        build.execute(nbformat.v4.new_notebook(cells=[cell], metadata=build.METADATA), tmp_path)


@each_notebook
def test_the_stored_notebook_is_built_from_its_source(source):
    assert build.is_current(source), "run notebooks/source/build.py"
    assert build.built(source).stat().st_size < 2_000_000
    notebook = nbformat.read(build.built(source), 4)
    assert set(notebook.metadata) == {"kernelspec", "language_info", "fifteen"}
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert bool(pictures) == (source.stem != "glossary")
    assert all(output.metadata["image/png"]["alt"] for output in pictures)
    assert not any(LIVE_VIEW in output.get("data", {}) for output in outputs)


@each_notebook
def test_it_needs_no_tricks(source):
    text = source.read_text(encoding="utf-8")
    assert not re.search(r"%run|sys\.path|pip install|filterwarnings|!\[.*\]\(http", text)
