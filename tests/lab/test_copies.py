"""`fifteen lab` and a learner's folder, through upgrades."""

import json
import subprocess
import sys
from hashlib import sha256

import nbformat
import pytest

from fifteen._support.paths import NOTEBOOKS, OWN_COPY
from fifteen.cli import lab, main
from fifteen.lab import editions, originals


def chapter(text, built="2030-01-01"):
    cells = [nbformat.v4.new_code_cell(text, id="only")]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"fifteen": {"built": built}})
    return nbformat.writes(notebook).encode()


def work_on(file, answer=None):
    """Run the notebook to its end and save it, as JupyterLab would."""
    notebook = nbformat.read(file, 4)
    notebook.cells[0].outputs = [nbformat.v4.new_output("stream", text="ran")]
    notebook.cells[0].metadata |= {"tags": [], "slideshow": {"slide_type": ""}, "scrolled": True}
    notebook.cells[0].source = answer or notebook.cells[0].source
    notebook.cells.append(nbformat.v4.new_code_cell(""))
    nbformat.write(notebook, file)
    return file.read_bytes()


def texts(folder):
    return {f.stem: nbformat.read(f, 4).cells[0].source for f in folder.glob("*.ipynb")}


class Course:
    def __init__(self, home, capsys):
        self.shipped, self.mine, self.capsys = home / "notebooks", home / "mine", capsys
        self.shipped.mkdir()

    def ship(self, built, **chapters):
        for name, text in chapters.items():
            (self.shipped / f"{name}.ipynb").write_bytes(chapter(text, built))

    def copy(self):
        assert main(["lab", str(self.mine), "--copy-only"]) == 0
        return self.capsys.readouterr().out

    def git(self, *arguments, check=True):
        author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        subprocess.run(["git", *author, *arguments], cwd=self.shipped.parent, check=check)


@pytest.fixture
def course(tmp_path, monkeypatch, capsys):
    course = Course(tmp_path, capsys)
    monkeypatch.setattr(originals, "NOTEBOOKS", course.shipped)
    course.ship("2030-01-01", ran="old", edited="old", same="old", unopened="old")
    return course


def test_an_upgrade_updates_what_was_only_run_and_goes_beside_what_was_edited(course):
    assert "Copied 4 files" in course.copy()
    ran = work_on(course.mine / "ran.ipynb")
    kept = {name: work_on(course.mine / f"{name}.ipynb", "mine") for name in ("edited", "same")}
    assert len(course.copy().splitlines()) == 1 and (course.mine / "ran.ipynb").read_bytes() == ran

    for built, text in ("2030-02-01", "new"), ("2030-03-01", "newer"):
        course.ship(built, ran=text, edited=text, same="old", unopened=text)
        told = course.copy()
        assert "Updated ran.ipynb" in told and '"edited (new).ipynb"' in told
        assert "same" not in told.split("\n", 1)[1]
        fresh = dict.fromkeys(["ran", "unopened", "edited (new)"], text)
        assert texts(course.mine) == fresh | {"edited": "mine", "same": "mine"}
        assert len(course.copy().splitlines()) == 1

    work_on(course.mine / "edited (new).ipynb", "mine too")
    course.ship("2030-04-01", edited="newest")
    course.copy()
    assert texts(course.mine).items() >= {
        ("edited (new)", "mine too"),
        ("edited (new 2)", "newest"),
    }
    assert all((course.mine / f"{name}.ipynb").read_bytes() == kept[name] for name in kept)


def test_an_older_release_downgrades_nothing(course):
    course.copy()
    course.ship("2029-01-01", ran="older")
    assert "newer release: ran.ipynb" in course.copy()
    assert texts(course.mine)["ran"] == "old"
    # The first release overwrites whatever this file lists.
    assert not (course.mine / ".fifteen-copied.json").exists()


@pytest.mark.parametrize("record", [b"", b"damaged", b"[1]", b'{"editions": 3, "other": 1}'])
def test_without_a_record_nothing_is_lost(course, record):
    course.copy()
    work_on(course.mine / "edited.ipynb", "mine")
    (course.mine / "same.ipynb").write_bytes(b"<<<<<<< a merge went wrong")
    (course.mine / ".fifteen/copied.json").write_bytes(record)
    assert "edited" not in course.copy().split("\n", 1)[1]
    assert b"mine" in (course.mine / "edited.ipynb").read_bytes()
    assert (course.mine / "same.ipynb").read_bytes().startswith(b"<<<")


def test_a_folder_of_the_first_release(course, monkeypatch):
    course.mine.mkdir()
    old, names = chapter("old", built=""), ["ran", "edited", "same", "unopened"]
    for name in names:
        (course.mine / f"{name}.ipynb").write_bytes(old)
    for name in names[:3]:  # the last is known only by its checksum
        monkeypatch.setitem(editions.FIRST_RELEASE, f"{name}.ipynb", editions.fingerprint(old))
    checksums = {f"{name}.ipynb": sha256(old).hexdigest() for name in names}
    record = json.dumps({"format_version": 1, "sha256": checksums})
    (course.mine / ".fifteen-copied.json").write_text(record, encoding="utf-8")
    for name, answer in ("ran", None), ("edited", "mine"), ("same", "mine"):
        work_on(course.mine / f"{name}.ipynb", answer)
    course.ship("2030-02-01", ran="new", edited="new", unopened="new")
    course.copy()
    fresh = dict.fromkeys(["ran", "unopened", "edited (new)"], "new")
    assert texts(course.mine) == fresh | {"edited": "mine", "same": "mine"}


@pytest.fixture
def clone(course):
    for arguments in ["init", "-q"], ["add", "notebooks"], ["commit", "-qm", "first"]:
        course.git(*arguments)
    return course


def test_work_in_a_clone_is_carried_over_once_and_outlasts_the_pull(course, clone):
    work_on(course.shipped / "edited.ipynb", "mine")
    work_on(course.shipped / "ran.ipynb")
    (course.shipped / "results").mkdir()
    (course.shipped / "results" / "rüns.csv").write_bytes(b"rows")
    told = course.copy()
    assert "Carried over" in told and "git checkout HEAD" in told
    assert (course.mine / "results" / "rüns.csv").read_bytes() == b"rows"
    assert texts(course.mine)["edited"] == "mine"

    work_on(course.mine / "edited.ipynb", "mine, improved")
    assert "Carried over" not in course.copy()
    work_on(course.shipped / "edited.ipynb", "mine, elsewhere")
    course.copy()
    course.git("checkout", "HEAD", "--", "notebooks/*.ipynb")
    course.ship("2030-02-01", edited="new", ran="new")
    course.git("commit", "-qam", "second")
    assert "git checkout" not in course.copy()
    assert texts(course.mine).items() >= {
        ("edited", "mine, improved"),
        ("edited (from notebooks)", "mine, elsewhere"),
        ("edited (new)", "new"),
        ("ran", "new"),
    }


@pytest.mark.parametrize("keep", [["add", "notebooks"], ["commit", "-qam", "my answers"]])
def test_answers_given_to_git_are_still_the_learners(clone, keep):
    (clone.shipped / "notes.txt").write_bytes(b"notes")
    clone.git("add", "notebooks")
    work_on(clone.shipped / "edited.ipynb", "mine")
    clone.git(*keep)
    assert "Carried over" in clone.copy()
    clone.git("reset", "-q", "--hard", "HEAD" if keep[0] == "add" else "HEAD~")
    assert "Updated" not in clone.copy()
    assert texts(clone.mine)["edited"] == "mine" and (clone.mine / "notes.txt").exists()


def test_work_is_carried_over_again_if_its_copy_was_deleted(clone):
    work_on(clone.shipped / "edited.ipynb", "mine")
    clone.copy()
    (clone.mine / "edited.ipynb").unlink()
    assert "Carried over" in clone.copy()
    assert texts(clone.mine)["edited"] == "mine"


def test_of_a_notebook_in_conflict_both_sides_arrive_whole(clone):
    work_on(clone.shipped / "edited.ipynb", "mine")
    clone.git("stash", "-q")
    clone.ship("2030-02-01", edited="new")
    clone.git("commit", "-qam", "second")
    clone.git("stash", "pop", "-q", check=False)
    assert b"<<<<<<<" in (clone.shipped / "edited.ipynb").read_bytes()
    assert "git checkout HEAD" in clone.copy()
    assert texts(clone.mine).items() >= {("edited", "mine"), ("edited (new)", "new")}
    clone.git("checkout", "HEAD", "--", "notebooks/*.ipynb")
    assert len(clone.copy().splitlines()) == 1


@pytest.mark.parametrize("size", [0, 100])
def test_a_chapter_that_was_cut_off_is_kept_and_reported(course, size):
    course.copy()
    remains = (course.mine / "ran.ipynb").read_bytes()[:size]
    (course.mine / "ran.ipynb").write_bytes(remains)
    assert "Your ran.ipynb cannot be read" in course.copy()
    assert (course.mine / "ran.ipynb").read_bytes() == remains


def test_several_commands_at_once(tmp_path):
    command = [sys.executable, "-m", "fifteen", "lab", tmp_path, "--copy-only"]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE, text=True) for _ in range(4)]
    told = [process.communicate()[0] for process in running]
    assert [process.returncode for process in running] == [0] * 4
    assert sum("Copied" in lines for lines in told) == 1
    assert all(nbformat.read(tmp_path / file.name, 4).cells for file in NOTEBOOKS.glob("*.ipynb"))


def test_git_ignores_the_usual_copy():
    assert f"/{OWN_COPY.name}/" in (OWN_COPY.parent / ".gitignore").read_text(encoding="utf-8")


def test_a_folder_with_no_workspace_opens_on_the_chapter_saved_last(tmp_path):
    assert lab._last_saved(tmp_path) == "00_start_here.ipynb"
    (tmp_path / ".ipynb_checkpoints").mkdir()
    for name in (
        "05.ipynb",
        ".ipynb_checkpoints/05-checkpoint.ipynb",
        ".ipynb_checkpoints/gone-checkpoint.ipynb",
    ):
        (tmp_path / name).touch()
    assert lab._last_saved(tmp_path) == "05.ipynb"
