"""The built book in Chromium: `docs/book/build.py --out site`, and then `pytest -m book`."""

import json
import re
import subprocess
import sys
from pathlib import Path
from urllib.parse import urldefrag

import nbformat
import pytest
from bs4 import BeautifulSoup
from hosting import LAPTOP, PHONE, cell_with, hosted, reading, run, type_in
from lab import button, chromium, enter_board
from playwright.sync_api import expect

from fifteen import Board, exercises, solve
from fifteen.exams import random_question
from fifteen.exercises.catalogue import COURSE
from fifteen.exercises.solutions.questions import QUESTIONS

pytestmark = pytest.mark.book

ROOT = Path(__file__).parents[2]
SITE = ROOT / "site"
CHAPTERS = [file.stem for file in sorted(ROOT.glob("notebooks/[01]*.ipynb"))]
ASTAR = "notebooks/05_astar.html"


@pytest.fixture(scope="module")
def read():
    assert (SITE / "index.html").exists(), "build the book in site/ first"
    expect.set_options(timeout=60_000)
    with chromium() as browser, hosted(SITE) as address:
        yield lambda path, **options: reading(browser, address, path, **options)


def answer_to(name):
    worked = COURSE[name][1]
    if not callable(worked):
        return f'exercises.check("{name}", {QUESTIONS[name]["answer"]})'
    code = exercises.solution(name).removeprefix("```python\n").removesuffix("```")
    answer = worked.__name__ + ("" if COURSE[name][0].is_code else "()")
    return f'{code}\nexercises.check("{name}", {answer})'


def entries_of(page):
    return json.loads(page.locator("#ft-chapter").text_content())["cells"]


def test_every_link_and_picture_is_there_and_nothing_comes_from_another_host():
    pages = {file: BeautifulSoup(file.read_bytes(), "html.parser") for file in SITE.rglob("*.html")}
    assert len(pages) > 30
    for file, page in pages.items():
        for tag in page.select("[src], link[href], a[href]"):
            path, anchor = urldefrag(tag.get("src") or tag["href"])
            if not (path.startswith("data:") or (tag.name == "a" and "://" in path)):
                target = (file.parent / path.split("?")[0]).resolve() if path else file
                assert target.is_file(), (file.name, path)
                assert not anchor or pages[target].find(id=anchor), (file.name, path, anchor)
        assert all(picture.get("alt") for picture in page.select("article img"))


@pytest.mark.parametrize("size", [PHONE, LAPTOP])
@pytest.mark.parametrize("chapter", CHAPTERS)
def test_a_chapter_is_light_and_fits_and_needs_no_python(read, chapter, size):
    with read(f"notebooks/{chapter}.html", size=size) as page:
        assert page.locator("article details[open]").count() == 0
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        views = sum("view" in entry for entry in entries_of(page))
        expect(page.locator(".ft-view")).to_have_count(views)
        page.wait_for_load_state("networkidle")
        loaded = page.evaluate("performance.getEntries().map((e) => e.decodedBodySize ?? 0)")
        assert sum(loaded) < 2_000_000 and not page.workers
        wide = "(nodes) => nodes.filter((node) => node.scrollWidth > node.clientWidth + 1).length"
        assert page.locator("html, .ft-view").evaluate_all(wide) == 0
        words = page.locator("article").inner_text()
        assert not re.findall(r"Shift \+ Enter|Run All|still picture|exercises\.hint|\$", words)


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_every_exercise_can_be_passed(read, chapter):
    with read(f"notebooks/{chapter}.html") as page:
        for number, entry in enumerate(entries_of(page)):
            if name := entry.get("exercise"):
                cell = page.locator(".ft-cell").nth(number)
                assert "Not attempted yet" in run(cell).inner_text()
                assert run(cell, answer_to(name)).inner_text().startswith("✓ Right."), name


@pytest.mark.parametrize("chapter", [name for name in CHAPTERS if not "06" < name < "11"])
def test_a_cell_shows_what_it_did_in_the_notebook(read, chapter):
    with read(f"notebooks/{chapter}.html") as page:
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        # From the end, so that no cell has the help of those before it.
        for number, entry in reversed(list(enumerate(entries_of(page)))):
            cell = page.locator(".ft-cell").nth(number)
            if not entry["runs"]:
                expect(cell).to_contain_text("This cell runs in JupyterLab.")
            elif entry.keys() & {"view", "awaits_an_answer"}:
                continue
            else:
                stored = cell.locator(".ft-output").inner_text()
                run(cell).locator("svg").evaluate_all("(all) => all.forEach((s) => s.remove())")
                now = cell.locator(".ft-output").inner_text()
                assert not cell.locator(".ft-alert").count(), now
                if not re.search("seconds|tracemalloc", entry["source"]):  # of this machine
                    assert _words(now) == _words(stored)


def _words(output):
    timeless = re.sub(r"[\d.]+ (ms|s|seconds)\b", "", output)
    return timeless.replace("Show the result", "").replace("Done. It shows nothing.", "").split()


def test_a_board_is_solved_by_touch_and_python_gives_hints_on_any_other(read):
    with read("", size=PHONE) as page:
        view = page.locator(".ft-view")
        board = Board.parse(view.locator(".ft-field").input_value())
        for move in solve(board).moves:
            tile, board = board[board.play(move).blank], board.play(move)
            view.locator(".ft-large").get_by_text(str(tile), exact=True).tap()
        expect(view.get_by_role("status")).to_have_text("Solved in 6 moves!")
        assert not page.workers
        enter_board(view, "1 2 3/7 0 8/5 6 4")
        expect(page.locator(".ft-python")).to_contain_text("Starting Python")
        expect(view.locator(".ft-counter")).to_have_text("0 moves")
        button(view, "Hint").tap()
        expect(view.get_by_role("status")).to_contain_text("The goal is 10 moves away")
        enter_board(view, "14 9 11 1/6 2 0 5/3 10 7 12/8 4 15 13")  # which would take the engine
        expect(view.locator(".ft-large .ft-tile")).to_have_count(15)
        button(view, "Hint").tap()
        expect(view.get_by_role("status")).to_contain_text("Slide tile")


def test_a_painted_map_is_searched_and_survives_a_reload(read):
    with read("notebooks/10_maps.html") as page:
        view = page.locator(".ft-grid")
        outcomes, text = view.locator(".ft-outcome"), view.locator("textarea")
        before, walls = outcomes.first.inner_text(), text.input_value().count("#")
        canvas = view.locator("canvas").first
        box = canvas.bounding_box()
        ends = [{"x": 0.3 * box["width"], "y": share * box["height"]} for share in (0.2, 0.8)]
        canvas.drag_to(canvas, source_position=ends[0], target_position=ends[1])
        expect(view).to_have_attribute("aria-busy", "false")
        painted, after = text.input_value(), outcomes.first.inner_text()
        assert painted.count("#") > walls and after != before and "expanded" in after
        assert not button(view, "Save picture").count()
        page.reload()
        expect(text).to_have_value(painted)
        expect(outcomes.first).to_have_text(after, use_inner_text=True)


def test_the_quiz_is_answered_from_the_keyboard(read):
    question = random_question(1)
    with read("notebooks/11_on_paper.html") as page:
        view = page.locator(".ft-quiz")
        view.focus()
        verdicts = ["y" if is_so else "n" for is_so in (question.admissible, question.consistent)]
        for key in [*question.orders()["astar"], *verdicts]:
            page.keyboard.press(key)
        expect(view.get_by_role("status")).to_contain_text("Finished, with 0 slips.")
        page.keyboard.press("Enter")
        expect(view.locator(".ft-order")).to_have_text("Taken: none yet")
        expect(view.locator(".ft-plate")).to_have_count(len(random_question(2).estimates))


def test_astar_fails_is_stepped_through_and_then_passes(read):
    right = answer_to("astar")
    wrong, names = right.replace(" or g + cost < best[after]", ""), {"exercises": exercises}
    exec(wrong.rpartition("\n")[0], names)
    with read(ASTAR) as page:
        cell, race = cell_with(page, "def my_astar"), cell_with(page, "my_astar, astar")
        output = run(cell, wrong)
        expect(output).to_contain_text(exercises.check("astar", names["my_astar"]).message)
        expect(output.locator(".ft-roads circle")).to_have_count(4)
        expect(output.locator(".ft-wrong")).to_contain_text("reaches B with g = 5")
        button(output, "Back").click()
        expect(output.locator(".ft-wrong")).to_have_count(0)
        button(cell, "Hint").click()
        expect(cell).to_contain_text("Hint 1 of 4. Copy your uniform-cost search")
        button(cell, "Solution").click()
        expect(cell.locator(".ft-helping .highlight")).to_be_visible()

        type_in(cell, right)
        page.keyboard.press("Shift+Enter")
        expect(output).to_contain_text("✓ Right.")
        page.reload()
        expect(run(race).get_by_text("23 moves")).to_have_count(2)
        with page.expect_download() as download:
            page.locator("#ft-answers").click()
        notebook = nbformat.read(download.value.path(), 4)
        nbformat.validate(notebook)
        stored = nbformat.read(ROOT / "notebooks/05_astar.ipynb", 4).cells
        pairs = zip(notebook.cells, stored, strict=True)
        assert [mine.source for mine, ours in pairs if mine != ours] == [right]


def test_the_line_that_a_chapter_suggests_runs_in_the_new_cell(read):
    with read("notebooks/04_greedy.html") as page:
        type_in(cell_with(page, "def my_greedy"), answer_to("greedy"))
        line = page.get_by_text("widgets.stepper(trap, my_greedy").last.inner_text()
        output = run(page.locator("#a-new-cell .ft-cell"), line)
        button(output, "First wrong step").click()
        expect(output.get_by_role("status")).to_contain_text("No wrong step")


def test_an_editor_takes_every_key_and_does_not_trap_the_tab(read):
    with read("notebooks/11_on_paper.html") as page:
        cell = page.locator("#a-new-cell .ft-cell")
        button(cell, "Run").focus()
        for key in "Shift+Tab", "Tab":
            page.keyboard.press(key)
        expect(button(cell, "Run")).to_be_focused()
        expect(button(cell, "Reset")).to_be_hidden()
        cell.locator(".cm-content").click()
        page.keyboard.type("if 1:\nx = 6 / 2")
        for key in "Enter", "Shift+Tab", "x", "Shift+Enter":
            page.keyboard.press(key)
        expect(cell.locator(".ft-output")).to_have_text("3.0")
        key = run(cell, "exams.random_question(seed=7).key()")
        expect(key).to_contain_text(", ".join(random_question(7).orders()["astar"]))
        expect(key.locator("circle")).to_have_count(len(random_question(7).estimates))


def test_a_race_runs_the_answer_as_it_stands(read):
    with read("notebooks/03_breadth_first.html") as page:
        cell, race = cell_with(page, "def my_bfs"), cell_with(page, "my_bfs, bfs")
        type_in(cell, answer_to("bfs").replace("popleft", "pop"))
        expect(run(race).get_by_text("10 moves")).to_have_count(1)
        type_in(cell, answer_to("bfs"))
        button(race, "Race").click()
        expect(race.get_by_text("10 moves, ")).to_have_count(2)


def test_whatever_an_answer_does_the_page_lives_on(read):
    check = '\nexercises.check("manhattan", mine)'
    with read(ASTAR) as page:
        cell = cell_with(page, "def my_manhattan")
        for code, told in [
            (
                "def mine(b, g):\n    while True: pass" + check,
                "lines on this case, and was stopped",
            ),
            ("def mine(b, g):\n    return mine(b, g)" + check, "deeper than Python allows"),
            ("def mine(b, g):\n    return 1 / 0" + check, "line 2, in mine: return 1 / 0"),
            ("x = 1\ndef mine(:", "line 2"),
            ("chain = ()\nfor _ in range(10**5): chain = (chain,)\nchain = 77\nchain", "77"),
            ("import numpy", "This needs numpy"),
            ("draw.board", "run in JupyterLab"),
            ("print('<b>text</b>')\nraise SystemExit", "<b>text</b>"),
            ("x = []\nwhile True: x.append(bytes(10**8))", "a gigabyte of memory"),
            ("while True: print(1)", "stopped after 20 seconds"),
            (answer_to("manhattan"), "✓ Right."),
        ]:
            assert told in run(cell, code).inner_text()
        type_in(cell, "while True: pass")
        button(cell, "Check").click()
        button(page.locator(".ft-python"), "Stop").click()
        expect(cell.locator(".ft-output")).to_have_text("Stopped.")


def test_a_game_goes_on_after_python_is_stopped(read):
    with read("notebooks/09_ugolki.html") as page:
        view, cell = page.locator(".ft-ugolki"), cell_with(page, 'check("two_moves"')
        record = view.locator("textarea")

        def play(number, *squares):
            for square in squares:
                view.locator(f"[data-square={square}]").click()
            expect(record).to_have_value(re.compile(rf"{number}\. {'-'.join(squares)} \w+-\w+"))

        play(1, "c3", "d3")
        type_in(cell, "while True: pass")
        button(cell, "Check").click()
        button(page.locator(".ft-python"), "Stop").click()
        expect(view).to_contain_text("Your game is back")
        play(2, "a3", "a4")


def test_search_the_themes_and_the_lecture(read):
    with read("search.html?q=inversions", color_scheme="dark") as page:
        page.locator("#search-results").get_by_role("link", name="02 · The parity").first.click()
        view = page.locator(".ft-view").first
        expect(view).to_have_css("background-color", "rgb(19, 20, 22)")
        page.locator(".theme-toggle:visible").click()
        expect(view).to_have_css("background-color", "rgb(255, 255, 255)")
        page.locator(".sidebar-search").fill("A*")
        page.keyboard.press("Enter")
        page.locator("#search-results").get_by_role("link", name="03 · Breadth").first.click()
        for turn in ".prev-page", ".next-page":
            page.locator(turn).click()
        expect(page.locator("h1")).to_contain_text("03")
        page.get_by_role("link", name="The lecture").click()
        page.get_by_role("link", name="Open the slides").click()
        expect(page.locator(".ft-view").first).to_be_attached()


def test_a_folder_that_holds_something_else_is_not_written_to(tmp_path):
    (tmp_path / "index.html").write_text("mine", encoding="utf-8")
    command = [sys.executable, ROOT / "docs/book/build.py", "--out", tmp_path]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 2 and "holds something else" in done.stderr
    assert [file.name for file in tmp_path.iterdir()] == ["index.html"]
