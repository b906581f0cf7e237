"""Give the lecture inside JupyterLab, where things that were not planned happen too."""

import json
import re
from itertools import cycle

import pytest
from lab import IDLE, button, command, enter_board, run_all
from playwright.sync_api import expect
from slide_checks import HEADINGS, faults_in, opened, use
from test_tree import overlap

from fifteen.cli import main
from fifteen.teaching.slides import LECTURE

DISABLED = re.compile("disabled")
SHOWN = ".jp-Cell.jp-deck-mod-visible"
CELLS = "jupyterapp.shell.currentWidget.content.model.cells.length"


def turn(page, key="PageDown"):
    """The deck's own arrow comes to life a moment after the slide."""
    expect(page.locator(".jp-deck-mod-direction-forward")).not_to_have_class(DISABLED)
    page.keyboard.press(key)


@pytest.mark.slow
def test_each_key_press_brings_one_slide_that_fits_and_whose_view_works(lab):
    assert len(HEADINGS) >= 25
    # On a busy machine JupyterLab may say this after the reload, and is then asked again.
    with lab.notebook(LECTURE, excused=["model not found"]) as page:
        command(page, "deck:start")
        used, keys, cells = (
            0,
            cycle(["Space", "ArrowRight", "ArrowDown", "PageDown", "ArrowRight"]),
            page.evaluate(CELLS),
        )
        heading = page.locator(f"{SHOWN} :is(h1, h2)")
        for number, title in enumerate(HEADINGS, 1):
            expect(heading).to_contain_text(title)
            if number == 11:
                page.keyboard.press("F5")
                expect(page.locator("body")).to_have_attribute("data-slide", "11 / 35")
                page.reload()
                page.wait_for_function(IDLE)
                expect(heading).to_contain_text(title, timeout=30_000)
                page.wait_for_selector(f"{SHOWN} .ft-view")
            if number == 12:
                heading.dblclick()
                for key in "adxmb":
                    page.keyboard.press(key)
                expect(page.locator("body")).to_have_class(re.compile("ft-blank"))
                page.keyboard.press("ArrowRight")
                expect(heading).to_be_visible()
                assert page.evaluate(CELLS) == cells
            if (view := page.locator(f"{SHOWN} .ft-view")).count():
                use(view)
                used += 1
            assert faults_in(page, SHOWN) == [], title
            if title != HEADINGS[-1]:
                turn(page, next(keys))
        assert used == LECTURE.read_text(encoding="utf-8").count('"widgets.')
        page.keyboard.press("ArrowLeft")
        expect(heading).to_contain_text(HEADINGS[-2])
        page.keyboard.press("Home")
        expect(page.locator("body")).to_have_attribute("data-slide", f"1 / {len(HEADINGS)}")


@pytest.mark.slow
def test_boards_from_the_room_fit_a_small_screen_and_no_control_traps_a_clicker(lab):
    cells = [
        "from fifteen import teaching, widgets; teaching.slide_style()",
        "## Try to make N + K even",
        "widgets.play('1 2 3 4/5 6 7 8/9 10 11 12/13 15 14 0', parity=True)",
        "## All three on one board",
        "widgets.race()",
        "## The end",
    ]
    with lab.notebook(cells, size=(1024, 768)) as page:
        command(page, "deck:start")
        slide, view = page.locator("body"), page.locator(f"{SHOWN} .ft-view")
        expect(slide).to_have_attribute("data-slide", re.compile("/ 3"))
        page.keyboard.press("ArrowLeft")
        page.wait_for_timeout(500)
        while not view.locator(".ft-large").count():
            page.keyboard.press("ArrowLeft")
            page.wait_for_timeout(500)
        use(view)
        button(view, "Solve").click()
        expect(view.get_by_role("alert")).to_contain_text("cannot be solved")
        assert faults_in(page, SHOWN) == []
        view.locator(".ft-field").click()
        for _ in range(40):
            if slide.get_attribute("data-slide") == "1 / 3":
                turn(page, "ArrowRight")
                page.wait_for_timeout(150)
        enter_board(view, "8 6 7/2 5 4/3 0 1")
        expect(view.locator(".ft-outcome").last).to_contain_text("31 moves, proven shortest")
        outcome, notice = (view.locator(part).last for part in (".ft-outcome", ".ft-notice"))
        assert not overlap(outcome.bounding_box(), notice.bounding_box())
        assert faults_in(page, SHOWN) == []
        view.get_by_label("Search", exact=True).first.focus()
        turn(page, "ArrowDown")
        expect(slide).to_have_attribute("data-slide", "3 / 3")


@pytest.fixture
def without_cell_toolbar(lab):
    """JupyterLab's toolbar throws if it measures a Markdown cell that is still being rendered."""
    settings = lab.folder.parent / "config/labconfig/page_config.json"
    settings.parent.mkdir(exist_ok=True)
    disabled = {"disabledExtensions": {"@jupyterlab/cell-toolbar-extension": True}}
    settings.write_text(json.dumps(disabled), encoding="utf-8")
    yield
    settings.unlink()


def type_cell(page, text, kind="markdown"):
    command(page, "notebook:insert-cell-below")
    command(page, f"notebook:change-cell-to-{kind}")
    command(page, "notebook:replace-selection", text=text)


@pytest.mark.slow
@pytest.mark.usefixtures("without_cell_toolbar")
def test_a_notebook_that_jupyterlab_edited_is_presented_and_exported_as_it_looks(lab, tmp_path):
    first = "from fifteen import widgets\nfrom fifteen.teaching import slide_style\nslide_style()"
    with lab.notebook([first], run=False) as page:
        type_cell(page, "# Mine\nNotes: first secret")
        type_cell(page, "## A view, with $h^*$")
        type_cell(page, 'widgets.stepper("1 2 3/7 0 8/5 6 4", controls=False)', "code")
        type_cell(page, "Notes: second secret")
        type_cell(page, "---\nNo heading")
        type_cell(page, "## The end")
        run_all(page)
        command(page, "docmanager:save")
        file = lab.folder / page.evaluate("jupyterapp.shell.currentWidget.context.path")
        saved = file.read_bytes()
        command(page, "deck:start")
        expect(page.locator("body")).to_have_attribute("data-slide", re.compile("/ 4"))
        page.keyboard.press("Home")
        for words in "Mine", "A view", "No heading", "The end":
            shown = page.locator(f"{SHOWN}.jp-MarkdownCell")
            expect(shown).to_contain_text(words)
            expect(page.get_by_text("secret").locator("visible=true")).to_have_count(0)
            if words != "The end":
                turn(page)
    file.write_bytes(saved)
    for options, views in ([], 1), (["--no-run"], 0):
        assert main(["slides", str(file), "--out", str(tmp_path / "mine.html"), *options]) == 0
        with opened(lab.browser, tmp_path / "mine.html") as page:
            assert page.locator(".ft-slide").count() == 4
            assert page.locator(".ft-slide").first.text_content().strip() == "Mine"
            assert "secret" not in "".join(page.locator(".ft-slide").all_text_contents())
            assert page.locator("aside.notes").count() == 2
            page.keyboard.press("PageDown")
            expect(page.locator(".present math msup")).to_be_visible()
            expect(button(page.locator(".present"), "Forward")).to_have_count(views)
            expect(page.locator(".present img")).to_be_visible(visible=not views)
