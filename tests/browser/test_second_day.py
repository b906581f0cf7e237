"""Reload, come back tomorrow, or work on a slow laptop."""

import json

import build
import nbformat
import pytest
from lab import IDLE, button, command, enter_board, run_all, save_and_reload, serving
from playwright.sync_api import expect

from fifteen.lab.outputs import HOW_TO_GO_ON, LIVE_VIEW

SETUP = "from fifteen import *; from fifteen import widgets"
VIEWS = ["widgets.play()", "widgets.stepper()", "widgets.stepper(practice=True)", "widgets.race()"]
NOTEBOOK = "jupyterapp.shell.currentWidget"
FIFTEEN_LAB = "fifteen", "lab", "."
EASY = "1 2 3/4 0 5/7 8 6"


def scroll_to(page, words):
    """The cell whose source has these words. JupyterLab draws only those near the window."""
    index = page.evaluate(
        f"""async (words) => {{
            const book = {NOTEBOOK}.content;
            const has = (cell) => cell.model.sharedModel.source.includes(words);
            await book.scrollToItem((book.activeCellIndex = book.widgets.findIndex(has)));
            return book.activeCellIndex;
        }}""",
        words,
    )
    panel = page.evaluate(f"{NOTEBOOK}.id")
    return page.locator(f"[id='{panel}'] .jp-Cell[data-windowed-list-index='{index}']")


def texts_of(views):
    expect(views).to_have_count(len(VIEWS))
    parts = ".ft-field, select, .ft-counter, .ft-counters, .ft-outcome, .ft-board"
    read = "all => all.map((part) => part.value ?? (part.role ? part.ariaLabel : part.textContent))"
    return [view.locator(parts).evaluate_all(read) for view in views.all()]


@pytest.mark.slow
def test_every_view_shows_where_it_was_after_a_reload_or_a_reopened_tab(lab):
    with lab.notebook([SETUP, *VIEWS]) as page:
        page.emulate_media(reduced_motion="reduce")
        views = page.locator(".ft-view")
        play, stepper, practice, race = (views.nth(n) for n in range(4))
        enter_board(play, EASY)
        expect(play.locator(".ft-large .ft-tile")).to_have_count(8)
        play.press("ArrowUp")
        stepper.get_by_label("Search", exact=True).select_option("greedy")
        expect(stepper.locator(".ft-heading")).to_contain_text("lowest h")
        for _ in range(5):
            stepper.press("e")
        for node, score in (0, "1 right"), (1, "1 wrong"), (4, "2 right"):  # 4 steers the search
            practice.locator(f"[data-node='{node}']").click()
            expect(practice.locator(".ft-counters")).to_contain_text(score)
        enter_board(race, EASY)
        expect(race.locator(".ft-outcome").first).to_have_text("2 moves, proven shortest")
        before = texts_of(views)

        save_and_reload(page)
        assert texts_of(views) == before
        path = page.evaluate(f"{NOTEBOOK}.context.path")
        assert LIVE_VIEW not in (lab.folder / path).read_text(encoding="utf-8")
        command(page, "application:close")
        expect(views).to_have_count(0)
        command(page, "docmanager:open", path=path)
        assert texts_of(views) == before
        button(play, "Undo").click()
        button(play, "Hint").click()
        expect(play.get_by_role("status")).to_contain_text("The goal is 2 moves away")

        for view, whose in (race, f"last race, on {EASY}"), (stepper, "on 1 2 3/7 0 8/5 6 4"):
            enter_board(view, "1 1/2 0")
            expect(view.get_by_role("alert")).to_contain_text(whose)
        stepper.get_by_label("Search", exact=True).select_option("bfs")
        expect(stepper.get_by_label("Search", exact=True)).to_have_value("greedy")

        page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        save_and_reload(page)
        expect(page.get_by_text(HOW_TO_GO_ON)).to_have_count(len(VIEWS))


@pytest.mark.slow
def test_a_view_that_starts_slowly_recovers(lab):
    late = "Failed to initialize model"
    with lab.notebook([SETUP, *VIEWS], run=False, excused=[late]) as page:
        # However fast this machine is, each script now misses anywidget's two seconds.
        page.evaluate("""() => {
            const create = URL.createObjectURL;
            const wait = "await new Promise((go) => setTimeout(go, 3000));";
            URL.createObjectURL = (blob) => create(new Blob([wait, blob], { type: blob.type }));
        }""")
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 6})
        with page.expect_event("pageerror", lambda error: late in str(error)):
            run_all(page)
        views = page.locator(".ft-view")
        expect(views).to_have_count(len(VIEWS))
        enter_board(views.first, EASY)
        expect(views.first.locator(".ft-large .ft-tile")).to_have_count(8)
        enter_board(views.last, EASY)
        expect(views.last.locator(".ft-outcome").first).to_have_text("2 moves, proven shortest")


@pytest.mark.slow
def test_a_view_that_jupyterlab_looked_for_too_soon_is_shown_after_all(lab):
    with lab.notebook([SETUP, VIEWS[0]], excused=["model not found"]) as page:
        # As on a busy machine, the first restoring of the widgets ends before any has arrived.
        page.add_init_script("""
            const { send } = WebSocket.prototype;
            WebSocket.prototype.send = function (data) {
                const text = String.fromCharCode(...new Uint8Array(data));
                const at = window.isQuiet ? -1 : text.indexOf("jupyter.widget");
                if (at >= 0) new Uint8Array(data)[at] += 1;
                send.call(this, data);
            };""")
        save_and_reload(page)
        expect(page.get_by_text("model not found")).to_be_visible()
        page.evaluate(f"isQuiet = true; {NOTEBOOK}.sessionContext.session.kernel.reconnect()")
        expect(page.locator(".ft-view")).to_be_visible()
        assert not page.get_by_text("model not found").count()


@pytest.mark.slow
def test_chapter_05_is_as_it_was_left_day_after_day(lab, tmp_path):
    with serving(lab.browser, tmp_path, FIFTEEN_LAB) as today, today.page("/") as page:
        assert page.evaluate(f"{NOTEBOOK}.context.path") == "00_start_here.ipynb"
        with page.expect_response(
            lambda r: "workspaces" in r.url and "05_astar" in (r.request.post_data or "")
        ):
            command(page, "docmanager:open", path="05_astar.ipynb")
        page.wait_for_function(IDLE)
        for words in "example = Puzzle", "practice=True":  # a chapter that is only half run
            cell = scroll_to(page, words)
            command(page, "notebook:run-cell")
        cell.locator("[data-node='0']").click()
        save_and_reload(page)
        expect(scroll_to(page, "practice=True")).to_contain_text("1 right, 0 wrong")
        scroll_to(page, 'check("early_stop", ...)')
        answer = 'exercises.check("early_stop", 10)'
        page.evaluate(f"{NOTEBOOK}.content.activeCell.model.sharedModel.source = '{answer}'")
        run_all(page)
        command(page, "docmanager:save")
    for _day in range(2):
        with serving(lab.browser, tmp_path, FIFTEEN_LAB) as today, today.page("/") as page:
            assert page.evaluate(f"{NOTEBOOK}.context.path") == "05_astar.ipynb"
            for words in "practice=True", "stepper(puzzle", "widgets.race", "stepper(trip":
                cell = scroll_to(page, words)
                expect(cell.locator("img[alt*='A*'], img[alt*='first step']")).to_be_visible()
                expect(cell).to_contain_text(HOW_TO_GO_ON)
            expect(scroll_to(page, answer)).to_contain_text("✓ Right. It is 10.")
            assert not page.get_by_text("model not found").count()
            command(page, "docmanager:save")
            command(page, "docmanager:save")


def test_a_finished_progress_bar_leaves_nothing(lab):
    cell = """import time
from fifteen._support.progress import progress_bar
with progress_bar("Runs", 30, " runs") as bar:
    for _ in range(30):
        time.sleep(0.1)
        bar.update()"""
    with lab.notebook([cell], run=False) as page:
        page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
        output = page.locator(".jp-OutputArea").first
        expect(output).to_contain_text("/30")
        expect(output).to_have_text("")
        save_and_reload(page)
        expect(output).to_have_text("")
        assert "widget" not in json.dumps(page.evaluate(f"{NOTEBOOK}.model.toJSON()"))


@pytest.mark.parametrize("trusted", [False, True])
def test_a_stored_answer_is_out_of_sight_until_it_is_clicked_or_run(lab, tmp_path, trusted):
    code = f"""{SETUP}, draw
print("<six>")
display(Board.parse("{EASY}"), draw.board("{EASY}", "Two moves"))
widgets.play()"""
    cell = nbformat.v4.new_code_cell(code, metadata={"tags": [build.ANSWER]})
    stored = build.execute(
        nbformat.v4.new_notebook(cells=[cell], metadata=build.METADATA), tmp_path
    )
    build.store_outputs(stored)
    nbformat.write(stored, tmp_path / "answer.ipynb")
    with lab.notebook(tmp_path / "answer.ipynb", run=False) as page:
        if trusted:
            page.evaluate(f"{NOTEBOOK}.model.cells.get(0).trusted = true")
        save_and_reload(page)
        assert page.evaluate(f"{NOTEBOOK}.model.cells.get(0).trusted") == trusted
        output = page.locator(".jp-OutputArea")
        expect(output).to_have_text(build.SHOW, use_inner_text=True)
        output.get_by_text(build.SHOW).click()
        pictures = [output.get_by_alt_text(alt) for alt in ("Two moves", "A board to play")]
        for part in output.get_by_text("<six>"), output.locator("table"), *pictures:
            expect(part).to_be_visible()
        assert all(picture.evaluate("image => image.naturalWidth") for picture in pictures)
        expect(output).to_contain_text(HOW_TO_GO_ON)
        run_all(page)
        expect(output.locator(".ft-view")).to_be_visible()
        expect(output.get_by_text(build.SHOW)).to_have_count(0)
