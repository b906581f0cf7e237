"""A real JupyterLab on the loopback, and a headless Chromium to drive it."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from pathlib import Path

import nbformat
from playwright.sync_api import sync_playwright

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
KERNEL = {"kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"}}
#: JupyterLab's own debugger says this when a page is reloaded just after a restart.
RELOADED = "Could not restore the debugger state"
IDLE = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"


def find_browser():
    return os.environ.get("FIFTEEN_BROWSER") or next(
        filter(None, map(shutil.which, BROWSERS)), None
    )


class Lab:
    def __init__(self, browser, address, token, folder):
        self.browser, self.address, self.token, self.folder = browser, address, token, folder

    @contextmanager
    def page(self, path, size=(1280, 720), excused=()):
        """A page of JupyterLab with a notebook whose kernel is idle. Faults fail on exit."""
        viewport = dict(zip(("width", "height"), size, strict=True))
        context = self.browser.new_context(viewport=viewport, has_touch=True)
        page, faults = context.new_page(), []
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))

        def refuse(route):
            faults.append(f"a request left the machine: {route.request.url}")
            route.abort()

        context.route(lambda url: not url.startswith((self.address, "blob:", "data:")), refuse)
        try:
            page.goto(f"{self.address}{path}?token={self.token}")
            page.wait_for_function(IDLE)
            yield page
            faults = [
                fault for fault in faults if not any(e in fault for e in (RELOADED, *excused))
            ]
            assert not faults, faults
            page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
        finally:
            context.close()

    @contextmanager
    def notebook(self, content, run=True, **options):
        """A page with a new notebook, from a file or from cells of code."""
        # jupyterlab-deck remembers that it was presenting, and would go on in the next test.
        shutil.rmtree(self.folder.parent / "config/lab/user-settings/@deathbeds", True)
        name = f"{secrets.token_hex(4)}.ipynb"
        if isinstance(content, Path):
            shutil.copy(content, self.folder / name)
        else:
            kinds = nbformat.v4.new_code_cell, nbformat.v4.new_markdown_cell
            cells = [kinds[text.startswith("## ")](text) for text in content]
            nbformat.write(
                nbformat.v4.new_notebook(cells=cells, metadata=KERNEL), self.folder / name
            )
        with self.page(f"/lab/workspaces/{name[:8]}/tree/{name}", **options) as page:
            if run:
                run_all(page)
            yield page


def run_all(page):
    command(page, "notebook:run-all-cells")
    assert not page.locator("[data-mime-type$='stderr'], [data-mime-type$='error']").count()


def save_and_reload(page):
    command(page, "docmanager:save")
    page.reload()
    page.wait_for_function(IDLE)


def button(view, name):
    return view.get_by_role("button", name=name, exact=True)


def enter_board(view, text):
    view.locator(".ft-field").fill(text)
    view.locator(".ft-field").press("Enter")


def command(page, name, **arguments):
    page.evaluate(
        "async ([n, a]) => { await jupyterapp.commands.execute(n, a) }", [name, arguments]
    )


def dark_theme(page):
    command(page, "apputils:change-theme", theme="JupyterLab Dark")
    page.wait_for_selector("body[data-jp-theme-light=false]", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def light_theme(page):
    command(page, "apputils:change-theme", theme="JupyterLab Light")
    page.wait_for_selector("body[data-jp-theme-light=true]", state="attached")
    page.wait_for_selector("#jupyterlab-splash", state="detached")


def _write_settings(config, token):
    file = config / "lab/user-settings/@jupyterlab/apputils-extension"
    file.mkdir(parents=True, exist_ok=True)
    quiet = {"fetchNews": "false", "checkForUpdates": False}
    (file / "notification.jupyterlab-settings").write_text(json.dumps(quiet), encoding="utf-8")
    settings = {
        "ServerApp": {"ip": "127.0.0.1", "allow_root": True},
        "IdentityProvider": {"token": token},
        "LabApp": {
            "expose_app_in_browser": True,
            "extension_manager": "readonly",
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        },
    }
    (config / "jupyter_server_config.json").write_text(json.dumps(settings), encoding="utf-8")


def _wait_until_up(server, url):
    for _ in range(600):
        assert server.poll() is None, "JupyterLab stopped: see lab.log"
        try:
            urllib.request.urlopen(url, timeout=5).close()
            return
        except OSError:
            time.sleep(0.1)
    raise TimeoutError("JupyterLab did not start")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_browser(), args=QUIET)
        yield browser
        browser.close()


@contextmanager
def serving(browser, home, program=("jupyterlab",)):
    """A server for the folder `work` in a home, which a later one may use again."""
    folder, config, token = home / "work", home / "config", secrets.token_hex(16)
    folder.mkdir(exist_ok=True)
    _write_settings(config, token)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    arguments = [sys.executable, "-m", *program, "--no-browser", f"--port={port}"]
    env = os.environ | {"JUPYTER_CONFIG_DIR": str(config), "JUPYTER_DATA_DIR": str(home / "data")}
    with (home / "lab.log").open("w") as log:
        server = subprocess.Popen(arguments, cwd=folder, env=env, stdout=log, stderr=log)
        try:
            _wait_until_up(server, f"http://127.0.0.1:{port}/api")
            yield Lab(browser, f"http://127.0.0.1:{port}", token, folder)
        finally:
            server.terminate()
            server.wait(30)


@contextmanager
def running_lab(home):
    with chromium() as browser, serving(browser, home) as lab:
        yield lab
