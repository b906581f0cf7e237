"""The extension serves every notebook in the environment. Jupyter's own manager is the oracle."""

import asyncio
import json
from math import inf

import nbformat
import pytest
from jupyter_server.services.contents.largefilemanager import AsyncLargeFileManager
from nbformat.sign import NotebookNotary
from nbformat.v4 import new_code_cell, new_notebook, new_output

from fifteen._support.paths import NOTEBOOKS
from fifteen.lab.outputs import HOW_TO_GO_ON, LIVE_VIEW
from fifteen.lab.server import CourseFiles

WIDGET = {LIVE_VIEW: {"model_id": "0" * 32, "version_major": 2, "version_minor": 0}}
PICTURE = {"image/png": "AAAA", "text/plain": "<IPython.core.display.Image object>"}
LIKE_OURS = {"image/png": {"alt": "A cat", "width": 300}}
STRANGERS = {
    "an Image with alt text": (PICTURE, LIKE_OURS),
    "a widget with a picture": (WIDGET | PICTURE, LIKE_OURS),
    "a tqdm bar": (WIDGET | {"text/plain": "Building index:  12%|# | 12/100 [00:01<00:07]"}, {}),
    "a widget of a like name": (WIDGET | {"text/plain": "<fifteen.Mine object>"}, {}),
    "plain text": ({"text/plain": "Runs: 30 [2 failed]"}, {}),
}


@pytest.fixture
def open_and_save(tmp_path, monkeypatch):
    async def never(self, path):
        return inf

    monkeypatch.setattr(CourseFiles, "_kernel_started", never)

    def through(kind, notebook):
        file = tmp_path / "any.ipynb"
        nbformat.write(notebook, file)
        notary = NotebookNotary(db_file=":memory:", secret=b"any")
        manager = kind(root_dir=str(tmp_path), notary=notary)
        opened = json.dumps(asyncio.run(manager.get(file.name))["content"])
        asyncio.run(manager.save({"type": "notebook", "content": json.loads(opened)}, file.name))
        return opened, file.read_bytes()

    return through


@pytest.mark.parametrize("name", STRANGERS)
def test_a_strangers_notebook_is_opened_and_saved_as_jupyter_would(open_and_save, name):
    data, metadata = STRANGERS[name]
    output = new_output("display_data", data, metadata=metadata)
    notebook = new_notebook(cells=[new_code_cell("show()", outputs=[output])])
    assert open_and_save(CourseFiles, notebook) == open_and_save(AsyncLargeFileManager, notebook)


def test_a_chapters_pictures_open_with_their_alt_text_and_its_views_with_advice(open_and_save):
    opened, _ = open_and_save(CourseFiles, nbformat.read(NOTEBOOKS / "05_astar.ipynb", 4))
    outputs = [output for cell in json.loads(opened)["cells"] for output in cell.get("outputs", [])]
    pictures = [output for output in outputs if "image/png" in output.get("data", {})]
    assert {"fifteen" in output["metadata"] for output in pictures} == {True, False}
    for output in pictures:
        assert ' alt="' in output["data"]["text/html"]
        assert (HOW_TO_GO_ON in output["data"]["text/html"]) == ("fifteen" in output["metadata"])
