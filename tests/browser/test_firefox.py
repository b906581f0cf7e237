"""The views, the exported lecture and the book in Firefox, which Playwright cannot drive."""

import json
import os
import re
import shutil
import subprocess
import time
from contextlib import closing
from pathlib import Path

import nbformat
import pytest
import websocket
from hosting import hosted
from lab import IDLE, KERNEL
from slide_checks import HEADINGS

from fifteen.cli import main

RIGHT = "\ue014"  # WebDriver's code for the arrow key
#: Each view, where to click in it, and what it then says.
VIEWS = [
    ("widgets.play()", ".ft-tile:nth-child(11)", "1 move"),
    ("widgets.stepper()", "button[title=R]", "its parent changes"),
    ("widgets.race()", ".ft-row button", "13 moves, proven shortest"),
    ("widgets.grid('S.G', 'astar')", "canvas", "no route"),
    ("widgets.ugolki()", "[data-square=a2]", "a2 can go to"),
]


class Firefox:
    """A tab, over WebDriver BiDi."""

    def __init__(self, connection):
        self.connection, self.errors = connection, []
        self.ask("session.new", capabilities={})
        self.ask("session.subscribe", events=["log.entryAdded"])
        self.tab = {"context": self.ask("browsingContext.create", type="tab")["context"]}
        self.ask("browsingContext.setViewport", **self.tab, viewport={"width": 1280, "height": 720})

    def ask(self, method, **params):
        self.connection.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.connection.recv()))["type"] == "event":
            if message["params"]["type"] == "javascript" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.ask("browsingContext.navigate", **self.tab, url=url, wait="complete")

    def wait_for(self, expression):
        for _ in range(400):
            reply = self.ask(
                "script.evaluate", expression=expression, target=self.tab, awaitPromise=True
            )
            if (found := reply.get("result", {})).get("value"):
                return found
            time.sleep(0.1)
        raise AssertionError(f"never true: {expression}")

    def says(self, selector, words):
        self.wait_for(f"document.querySelector({selector!r}).innerText.includes({words!r})")

    def click(self, selector):
        found = f"document.querySelector({selector!r})"
        at_once = "{ block: 'center', behavior: 'instant' }"
        node = self.wait_for(f"{found}.scrollIntoView({at_once}) ?? {found}")
        origin = {"type": "element", "element": {"sharedId": node["sharedId"]}}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self.act("pointer", {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}, *press)

    def press(self, key):
        self.act("key", *({"type": kind, "value": key} for kind in ("keyDown", "keyUp")))

    def act(self, kind, *actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self.ask("input.performActions", **self.tab, actions=[source])


@pytest.fixture
def firefox(tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs Firefox on PATH")
    (profile := tmp_path / "profile").mkdir()
    # JupyterLab follows the focus, which a window that nobody sees would never get.
    (profile / "user.js").write_text('user_pref("focusmanager.testmode", true);', "utf-8")
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(m[0] for line in process.stderr if (m := re.search(r"ws://\S+", line)))
            line = websocket.create_connection(f"{address}/session", 120, suppress_origin=True)
            with closing(line):
                yield Firefox(line)
        finally:
            process.terminate()


@pytest.mark.slow
def test_the_views_and_the_exported_lecture_work(lab, firefox, tmp_path):
    cells = [nbformat.v4.new_code_cell(f"from fifteen import widgets; {c}") for c, *_ in VIEWS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=KERNEL), lab.folder / "fox.ipynb")
    shutil.rmtree(lab.folder.parent / "config/lab/user-settings/@deathbeds", True)
    firefox.open(f"{lab.address}/lab/workspaces/fox/tree/fox.ipynb?token={lab.token}")
    firefox.wait_for(IDLE)
    firefox.wait_for("jupyterapp.commands.execute('notebook:run-all-cells').then(() => true)")
    for cell, target, words in VIEWS:
        view = f".ft-{re.search(r'[.]([a-z]+)', cell)[1]}"
        firefox.click(f"{view} {target}")
        firefox.says(view, words)
    firefox.wait_for("jupyterapp.commands.execute('docmanager:save').then(() => true)")
    firefox.wait_for("jupyterapp.shell.currentWidget.sessionContext.shutdown().then(() => true)")

    assert main(["slides", "--out", str(tmp_path / "lecture.html")]) == 0
    firefox.open((tmp_path / "lecture.html").as_uri())
    firefox.wait_for("document.querySelector('.reveal.ready')")
    for title in HEADINGS:
        firefox.says(".present", title)
        if title == "Watch it happen":
            firefox.click(".present button[title=R]")
            firefox.says(".present", "in 5 moves instead of 7")
        firefox.press(RIGHT)
    assert firefox.errors == []


@pytest.mark.book
def test_the_book_runs_python(firefox):
    with hosted(Path(__file__).parents[2] / "site") as address:
        firefox.open(f"{address}notebooks/00_start_here.html")
        firefox.click(".ft-play button[title=H]")
        firefox.says(".ft-play", "The goal is 6 moves away")
        firefox.click("#a-new-cell .cm-content")
        for key in "astar(puzzle).length/4":
            firefox.press(key)
        firefox.click("#a-new-cell button")
        firefox.says("#a-new-cell .ft-output", "1.5")
    assert firefox.errors == []
