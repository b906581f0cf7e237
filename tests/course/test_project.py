import asyncio
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
import yaml
import zmq.asyncio

ROOT = Path(__file__).parents[2]
PAGES = [
    ROOT / "README.md",
    *ROOT.glob("docs/*.md"),
    *ROOT.glob("data/*.md"),
    *ROOT.glob("notebooks/source/*.md"),
]


def test_environment_yml_is_in_step_with_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = yaml.safe_load((ROOT / "environment.yml").read_text(encoding="utf-8"))
    *packages, by_pip = conda["dependencies"]
    everywhere = [name for name in project["dependencies"] if ";" not in name]
    wanted = {*everywhere, "pip", "python" + project["requires-python"]}
    *from_pypi, last = by_pip["pip"]
    packages = [p.replace("matplotlib-base", "matplotlib").replace("_", "-") for p in packages]
    assert {*packages, *from_pypi} == wanted
    assert from_pypi == ["jupyterlab-deck>=0.2", "latex2mathml>=3.77", "sphinx-revealjs>=3.2,<3.3"]
    assert last == "--editable ."
    assert conda["channels"] == ["conda-forge", "nodefaults"]


def test_importing_the_package_loads_only_the_standard_library():
    code = (
        "import sys; before = set(sys.modules); import fifteen;"
        "print(*{m.split('.')[0] for m in set(sys.modules) - before} - sys.stdlib_module_names)"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert loaded.stdout.split() == ["fifteen"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    folder = ROOT / "notebooks" if page.parent.name == "source" else page.parent
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (folder / link).exists()] == []


@pytest.mark.parametrize("page", sorted(ROOT.glob("docs/*.md")), ids=lambda page: page.name)
def test_links_to_headings_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([\w-]+\.md)#(.+?)\)", page.read_text(encoding="utf-8")):
        headings = re.findall(r"(?m)^#+ (.+)", (page.parent / file).read_text(encoding="utf-8"))
        assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


@pytest.mark.parametrize(
    "name",
    [
        "api",
        "engine",
        "exercises",
        "grids",
        "notation",
        "problems",
        "searches",
        "ugolki",
        "views",
    ],
)
def test_the_python_in_the_manual_runs(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / f"{name}.md").read_text(encoding="utf-8")
    blocks = re.findall(r"```python\n(.*?)```", text, flags=re.DOTALL)
    assert blocks
    exec("\n".join(blocks), {})


def test_the_sample_heuristic_in_the_manual_is_admissible():
    text, names = (ROOT / "docs/experiments.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(from fifteen import admissible.*?)```", text, re.DOTALL)[1], names)
    report = names["audit"](names["corners"], against=names["manhattan"])
    assert report.admissible and report.dominates == ["manhattan"]


def test_the_warning_that_pyzmq_gives_on_windows_fails_no_test(monkeypatch):
    loop = asyncio.new_event_loop()
    monkeypatch.setattr(asyncio, "ProactorEventLoop", type(loop), raising=False)
    selector = zmq.asyncio._get_selector_windows(loop)
    assert selector is not loop  # so it took the branch that warns
    loop.close()


def test_every_dependency_has_a_floor_and_every_test_a_limit(pytestconfig):
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    groups = [settings["project"]["dependencies"], *settings["dependency-groups"].values()]
    assert [n for group in groups for n in group if ">=" not in n and ";" not in n] == []
    assert float(pytestconfig.getini("timeout")) > 0
