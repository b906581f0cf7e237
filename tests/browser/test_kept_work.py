"""A painted map, a game and a board outlast the ordinary things that a learner does next."""

import pytest
from lab import IDLE, button, command, enter_board
from playwright.sync_api import expect
from test_grid_view import FIELD, drag, expect_map
from test_second_day import NOTEBOOK, SETUP
from test_ugolki_view import play_well, settled

pytestmark = pytest.mark.slow


class Map:
    cell = f"view = widgets.grid({FIELD}); view"

    def work_on(self, view):
        drag(view, (0, 2), (1, 2))

    def is_as_left(self, view):
        expect_map(view, "S.#../..#../....G", "cost 6")

    def is_fresh(self, view):
        expect_map(view, "S..../...../....G", "cost 6")


class Game:
    cell = "widgets.ugolki(level='easy', side='black')"

    def work_on(self, view):
        view.get_by_label("level", exact=True).select_option("medium")
        self.record = play_well(view, 4)

    def is_as_left(self, view):
        expect(view.get_by_label("The game as text")).to_have_value(self.record)
        expect(view.get_by_label("level", exact=True)).to_have_value("medium")
        expect(view.get_by_label("side", exact=True)).to_have_value("black")
        settled(view)

    def is_fresh(self, view):
        expect(view.locator(".ft-counter")).to_have_text("Move 1 of 80")


class Board:
    cell = "widgets.play()"

    def work_on(self, view):
        enter_board(view, "1 2 3/0 4 5")
        expect(view.locator(".ft-large .ft-tile")).to_have_count(5)
        for _ in range(2):
            view.press("ArrowRight")

    def is_as_left(self, view):
        expect(view.get_by_role("status")).to_have_text("Solved in 2 moves!")

    def is_fresh(self, view):
        expect(view.locator(".ft-large .ft-tile")).to_have_count(15)


def run_again(page, how):
    """The new view, once it has replaced the old."""
    page.locator(".ft-view").evaluate("view => view.dataset.old = true")
    how()
    view = page.locator(".ft-view:not([data-old])")
    expect(view).to_be_visible()
    return view


@pytest.mark.parametrize("kind", [Map, Game, Board])
def test_work_outlasts_shift_enter_a_reload_before_any_save_and_a_restart(lab, kind):
    work = kind()
    with lab.notebook([SETUP, work.cell, "1"]) as page:
        page.emulate_media(reduced_motion="reduce")
        view = page.locator(".ft-view")
        view.scroll_into_view_if_needed()
        with page.expect_response(lambda r: "contents" in r.url and r.request.method == "PUT"):
            work.work_on(view)
        work.is_as_left(view)
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        page.wait_for_function(IDLE)
        work.is_as_left(view)

        view.click(position={"x": 3, "y": 3})
        work.is_as_left(run_again(page, lambda: page.keyboard.press("Shift+Enter")))
        expect(view.locator(".ft-back")).to_contain_text("is back, as you left it")

        page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        page.wait_for_function(IDLE)
        work.is_as_left(run_again(page, lambda: command(page, "notebook:run-all-cells")))
        button(view, "Start afresh").click()
        work.is_fresh(view)
        expect(view.locator(".ft-back")).to_be_hidden()
        work.is_fresh(run_again(page, lambda: command(page, "notebook:run-all-cells")))


def test_a_map_that_is_painted_with_no_kernel_reaches_the_next_one(lab):
    work = Map()
    with lab.notebook([SETUP, work.cell]) as page:
        view = page.locator(".ft-view")
        work.is_fresh(view)
        page.evaluate(f"{NOTEBOOK}.sessionContext.restartKernel()")
        work.work_on(view)
        expect(view.get_by_role("alert")).to_contain_text("Run its cell again.Your map is kept.")
        page.wait_for_function(IDLE)
        work.is_as_left(run_again(page, lambda: command(page, "notebook:run-all-cells")))
        command(page, "notebook:insert-cell-below")
        command(page, "notebook:replace-selection", text="widgets.grid(view.grid, astar, bfs)")
        command(page, "notebook:run-cell")
        expect(view).to_have_count(2)
        work.is_as_left(view.last)


def test_slow_thinking_raises_no_alarm_and_a_reload_during_it_keeps_the_level(lab):
    slow = """
import time
from fifteen.ugolki.evaluation import mended

def slow(position, waits=[4]):
    time.sleep(waits.pop() if waits else 0)
    return mended(position)
"""
    with lab.notebook([SETUP, slow, "widgets.ugolki(level='medium', evaluate=slow)"]) as page:
        view = page.locator(".ft-view")
        view.get_by_label("level", exact=True).select_option("easy")
        for square in "a2", "a4":
            view.locator(f"[data-square={square}]").click()
        expect(view.locator(".ft-working")).to_have_text("Working…")
        expect(view.get_by_role("alert")).to_be_hidden()
        page.on("dialog", lambda dialog: dialog.accept())
        page.reload()
        expect(view.locator(".ft-counter")).to_have_text("Move 2 of 80", timeout=60_000)
        expect(view.get_by_label("level", exact=True)).to_have_value("easy")
