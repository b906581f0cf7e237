"""Build the book: the course as a folder that any static host can serve.

uv run --group book python docs/book/build.py --out site
"""

import argparse
import json
import shutil
import subprocess
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import pages
from sphinx.cmd.build import build_main

from fifteen._support.progress import note, progress_bar
from fifteen.teaching import export_slides

HERE = Path(__file__).resolve().parent
ROOT, MODULES = HERE.parent.parent, HERE / "node_modules"
PYODIDE = ["pyodide.asm.js", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]
ARCHIVE = "_static/fifteen.zip"  # by this, a folder is known to be an earlier book


def write_scripts(npm: str, static: Path) -> None:
    def run(*arguments: str) -> str:
        return subprocess.check_output([npm, *arguments], cwd=HERE, text=True)

    run("install")
    bundle = ["exec", "--", "esbuild", "--bundle", "--minify", "--log-level=warning"]
    run(*bundle, "page/book.js", f"--outdir={static}")
    for_a_worker = ["--format=esm", "--external:node:*", "--external:ws", f"--outdir={static}"]
    run(*bundle, "page/worker.js", *for_a_worker)
    for name in PYODIDE:
        shutil.copy(MODULES / "pyodide" / name, static)
    run("run", "precompile", "--", str(static))
    folders = run("ls", "--all", "--omit=dev", "--parseable").splitlines()[1:]
    python = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    licences = [*(_licence(Path(folder)) for folder in folders), f"Python\n\n{_text(python)}"]
    (static / "licences.txt").write_text("\n\n\n".join(licences), encoding="utf-8")


def _licence(folder: Path) -> str:
    about = json.loads(_text(folder / "package.json"))
    source = about["repository"]["url"] if "url" in about["repository"] else about["repository"]
    terms = f"https://spdx.org/licenses/{about['license']}.html"
    return f"{about['name']} {about['version']}\n{source}\n{terms}\n\n{_text(folder / 'LICENSE')}"


def _text(file: Path) -> str:
    return file.read_text(encoding="utf-8") if file.exists() else ""


def write_package(file: Path) -> None:
    """Our package as it is, with its data, and what joins it to the page."""
    ours = ["fifteen/**/*.py", "fifteen/**/*.toml", "data/*.csv"]
    with ZipFile(file, "w", ZIP_DEFLATED) as archive:
        for path in sorted(path for pattern in ours for path in ROOT.glob(pattern)):
            archive.write(path, path.relative_to(ROOT))
        for path in sorted(HERE.glob("python/*.py")):
            archive.write(path, path.name)


def write_sources(sources: Path, out: Path) -> None:
    """Markdown for Sphinx, laid out like the repository, so that the links hold."""
    for folder in sources / "docs", sources / "data", sources / "notebooks", out / "notebooks":
        folder.mkdir(exist_ok=True)
    notebooks = sorted(ROOT.glob("notebooks/*.ipynb"))
    manual = [*ROOT.glob("docs/*.md"), ROOT / "data/README.md", ROOT / "CHANGELOG.md"]

    def write(file: Path) -> None:
        if file in notebooks:
            shutil.copy(file, out / "notebooks")
            text = pages.of_notebook(file, out / "notebooks")
        else:
            text = _text(file)
        target = sources / file.relative_to(ROOT).with_suffix(".md")
        target.write_text(pages.relinked(text), encoding="utf-8")

    files = [*notebooks, *manual]
    with ThreadPoolExecutor(2) as pool:  # each waits for a process
        list(progress_bar("Pages", len(files), " pages", iterable=pool.map(write, files)))
    front = pages.front_page(_text(ROOT / "README.md"), notebooks)
    (sources / "index.md").write_text(pages.relinked(front), encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the course as a web site.")
    parser.add_argument("--out", type=Path, default=Path("site"), help="the folder to write")
    out = parser.parse_args().out.resolve()
    if not (npm := shutil.which("npm")):
        parser.error("the editor and the page's Python come from npm: install Node.js first")
    if out.is_file() or (any(out.glob("*")) and not (out / ARCHIVE).exists()):
        parser.error(f"{out} holds something else: name a new folder, or an earlier book")
    (out / "_static").mkdir(parents=True, exist_ok=True)
    write_package(out / ARCHIVE)
    write_scripts(npm, out / "_static")
    export_slides(out / "slides.html", run=True)
    with TemporaryDirectory() as sources, TemporaryDirectory() as cache:
        write_sources(Path(sources), out)
        options = ["--quiet", "--fail-on-warning", "--conf-dir", str(HERE), "--doctree-dir", cache]
        if failure := build_main([*options, sources, str(out)]):
            raise SystemExit(failure)
    note(f'To read it: uv run python -m http.server --bind 127.0.0.1 --directory "{out}"')


if __name__ == "__main__":
    main()
