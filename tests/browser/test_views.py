import re

import build
import pytest
from lab import button, dark_theme, enter_board, light_theme
from playwright.sync_api import expect

from fifteen import Board, Puzzle, astar, solvability, solve

SETUP = """
from fifteen import *
from fifteen import widgets

def fussy(board, goal):
    if board[0] == 4:
        raise ValueError("<img src=x onerror=alert(1)>")
    return 0
fussy.__name__ = "<b>fussy</b>"

roads = {"A": {"<i>B": 1, "C": 5}, "<i>B": {"A": 1, "C": 1}, "C": {"A": 5, "<i>B": 1}}
trip = GraphProblem(roads, "A", "C")
"""
VIEWS = {
    "play": "widgets.play(h=manhattan, parity=True)",
    "stepper": "widgets.stepper()",
    "practice": "widgets.stepper(practice=True)",
    "race": "widgets.race('1 2 3/7 0 8/5 6 4', astar, {'reparent': False}, bfs)",
    "fussy": "widgets.stepper('1 2 3/4 5 6/7 0 8', astar, fussy)",
    "menu": "widgets.stepper('1 2 3/0 4 6/7 5 8', dfs, practice=True)",
    "map": "widgets.race(trip, bfs, bidirectional, uniform_cost)",
    "mistyped": "widgets.play('1 2 3/4 5 5/7 8 0')",
}


def shown_board(view):
    return Board.parse(view.locator(".ft-board").first.get_attribute("aria-label"))


def check_play(page, view):
    view.locator(".ft-large").get_by_text("11", exact=True).dblclick()
    expect(view.locator(".ft-counter")).to_have_text("1 move")
    expect(view.locator(".ft-goal .ft-tile")).to_have_count(15)
    expect(view.locator(".ft-estimate")).to_have_text("manhattan: h = 5")
    expect(view.locator(".ft-parity")).to_have_text("N = 12 K = 2 N + K = 14, even")
    expect(view.locator(".ft-change")).to_contain_text("removed: (11, 4) (11, 9) (11, 10)")
    where = "(w => [w.activeCellIndex, w.widgets.length])(jupyterapp.shell.currentWidget.content)"
    before = page.evaluate(where)
    for key in ["ArrowUp", "ArrowUp", "ArrowRight", "a", "d", "d", "ArrowDown", "z"]:
        page.keyboard.press(key)
    assert shown_board(view) == Board.parse("1 2 3 0/5 6 7 4/9 10 11 8/13 14 15 12")
    assert page.evaluate(where) == before, "keys reached the notebook"
    button(view, "Hint").click()
    expect(view.get_by_role("status")).to_have_text("Slide tile 4 (D). The goal is 3 moves away.")
    view.locator(".ft-large .ft-tile").get_by_text("4", exact=True).tap()
    button(view, "Solve").click()
    expect(view.get_by_role("status")).to_have_text("Solved in 6 moves!")
    button(view, "Reset").click()
    expect(view.locator(".ft-counter")).to_have_text("0 moves")
    start = shown_board(view)
    enter_board(view, "1 2/2 0")
    expect(view.get_by_role("alert")).to_contain_text("2 appears twice")
    assert shown_board(view) == start
    button(view, "Shuffle").click()
    expect(view.locator(".ft-large")).not_to_have_attribute("aria-label", str(start))
    assert solvability(shown_board(view))


def check_stepper(page, view):
    kernel = "jupyterapp.shell.currentWidget.sessionContext.session.kernel"
    count = "(_, { direction }) => window.sent += direction === 'send'"
    page.evaluate(f"window.sent = 0; {kernel}.anyMessage.connect({count})")
    button(view, "Forward").click()
    expect(view.get_by_role("status")).to_contain_text("only node in the frontier")
    button(view, "Next re-parenting").click()
    expect(view.get_by_role("status")).to_contain_text(
        "in 5 moves instead of 7: its parent changes"
    )
    scores = [int(text.split("=")[-1]) for text in view.locator(".ft-entry").all_inner_texts()]
    assert scores == sorted(scores) and scores[0] == 10
    page.keyboard.press("End")
    expect(view.locator(".ft-counters")).to_contain_text(
        "20 expanded · 59 generated · 1 re-parented"
    )
    button(view, "Fit").click()
    x, y = view.locator("canvas").evaluate("canvas => canvas.locate(15)")
    view.locator("canvas").click(position={"x": x, "y": y})
    expect(view.locator(".ft-path")).to_have_text("Path: DRULD")
    assert shown_board(view) == Board.parse("1 2 3/7 4 6/5 0 8")
    page.keyboard.press("Shift+ArrowLeft")
    assert view.locator("canvas").evaluate("canvas => canvas.locate(15)") == pytest.approx(
        [x + 60, y], abs=45
    )
    view.get_by_label("Step", exact=True).fill("3")
    expect(view.locator(".ft-counters")).to_contain_text("Step 3 of")
    assert page.evaluate("window.sent") == 0, "stepping went to the kernel"
    for file_type, start in ("svg", b"<?xml"), ("gif", b"GIF89"):
        with page.expect_download() as saved:
            view.get_by_label("Save").select_option(file_type)
        assert saved.value.path().read_bytes().startswith(start)
    enter_board(view, "8 6 7/2 5 4/3 0 1")
    expect(view.locator(".ft-notice")).to_contain_text("first 2,500 nodes")


def check_practice(page, view):
    view.locator("[data-node='0']").click()
    view.locator("[data-node='1']").click()
    expect(view.get_by_role("status")).to_contain_text("Not that one: it has f = 1 + 11 = 12")
    view.locator("[data-node='4']").click()  # ties with node 3, which the search itself takes
    expect(view.get_by_role("status")).to_contain_text("Right: f = 1 + 9 = 10 is the lowest, tied")
    expect(view.locator("[data-node='3']")).to_be_visible()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    expect(view.locator(".ft-counters")).to_contain_text("3 right, 1 wrong")
    expect(view.locator(".ft-chosen")).to_have_count(0)  # nothing hints at the next pick
    view.get_by_label("You be the algorithm").uncheck()
    expect(view.locator(".ft-counters")).to_contain_text("Step 1 of 80")  # the search's own ties


def check_race(page, view):
    outcomes = ["10 moves, proven shortest", "12 moves, 2 more than the best here"]
    expect(view.locator(".ft-outcome")).to_have_text([*outcomes, outcomes[0]])
    expect(view.locator(".ft-counter")).to_have_text(["20 expanded", "20 expanded", "912 expanded"])
    view.get_by_label("re-parent").nth(1).check()
    expect(view.locator(".ft-outcome")).to_have_text([outcomes[0]] * 3)
    view.get_by_label("weight").first.fill("3")
    view.get_by_label("weight").first.press("Enter")
    expanded = astar(Puzzle("1 2 3/7 0 8/5 6 4"), weight=3).expanded
    expect(view.locator(".ft-outcome").first).not_to_have_text(re.compile("searching|, proven"))
    expect(view.locator(".ft-counter").first).to_have_text(f"{expanded} expanded")


def check_fussy(page, view):
    enter_board(view, "4 1 3/0 2 6/7 5 8")
    expect(view.get_by_role("alert")).to_contain_text("<b>fussy</b> raised ValueError: <img src=x")
    assert not view.locator("img, option b").count()
    assert shown_board(view) == Board.parse("1 2 3/4 5 6/7 0 8")


def check_menu(page, view):
    # DFS itself would take node 3 before node 1, which is as deep.
    for node, tally in (0, "1 right"), (1, "2 right"), (3, "1 wrong"):
        view.locator(f"[data-node='{node}']").click()
        expect(view.locator(".ft-counters")).to_contain_text(tally)
    expect(view.get_by_role("status")).to_contain_text("DFS goes on from the deepest node")
    for name, label, ending in [
        ("iterative-deepening", "No frontier", "the path that led here is the solution"),
        ("ida", "No frontier", "This is the goal, reached in 3 moves"),
        ("bidirectional", "oldest first", "Their links join the ends in 3 moves"),
        ("uniform-cost", "lowest g first", "The goal leaves the frontier, reached in 3 moves"),
    ]:
        view.get_by_label("Search", exact=True).select_option(name)
        expect(view.locator(".ft-counters")).to_contain_text("Step 1 of")
        expect(view.locator(".ft-heading")).to_contain_text(label)
        view.press("End")
        expect(view.get_by_role("status")).to_contain_text(ending)
        expanded = solve("1 2 3/0 4 6/7 5 8", name).expanded
        expect(view.locator(".ft-counters")).to_contain_text(f"· {expanded} expanded")


def check_map(page, view):
    assert not view.locator(".ft-field, i").count()
    view.get_by_label("Search", exact=True).first.select_option("ida")
    outcomes = view.locator(".ft-outcome")
    expect(outcomes.first).to_have_text("2 moves, proven cheapest")
    expect(outcomes.nth(1)).to_contain_text("1 move at a cost of 5, 3 more than the best here")


def check_mistyped(page, view):
    expect(view.get_by_role("alert")).to_contain_text("5 appears twice and 6 is missing")
    enter_board(view, "2 1/3 0")
    expect(view.locator(".ft-large .ft-tile")).to_have_count(3)
    button(view, "Solve").click()
    expect(view.get_by_role("alert")).to_contain_text("cannot be solved")


@pytest.mark.slow
def test_every_view_as_a_learner_would_use_it(lab):
    with lab.notebook([SETUP, *VIEWS.values()]) as page:
        views = page.locator(".ft-view")
        expect(views).to_have_count(len(VIEWS))
        for index, name in enumerate(VIEWS):
            globals()[f"check_{name}"](page, views.nth(index))
            assert views.nth(index).bounding_box()["height"] < 590, (
                f"{name} is taller than the window"
            )
        dark_theme(page)
        expect(views.first).to_have_css("background-color", "rgb(17, 17, 17)")
        light_theme(page)
        page.evaluate("jupyterapp.shell.currentWidget.sessionContext.restartKernel()")
        button(views.first, "Shuffle").click()
        expect(views.first.get_by_role("alert")).to_contain_text("cell again")


def test_a_chapter_shows_pictures_until_it_is_run_and_then_live_views(lab):
    with lab.notebook(build.NOTEBOOKS / "00_start_here.ipynb", run=False) as page:
        expect(page.locator(".jp-OutputArea img[alt]")).to_have_count(3)
        assert not page.get_by_text("model not found").count()
        page.evaluate("jupyterapp.commands.execute('notebook:run-all-cells').then(() => 0)")
        view = page.locator(".ft-play")
        view.locator(".ft-large").get_by_text("11", exact=True).click()
        for key in "Up", "Right", "Down", "Down", "Down":
            page.keyboard.press(f"Arrow{key}")
        expect(view.get_by_role("status")).to_have_text("Solved in 6 moves!")
        assert page.locator(".jp-OutputArea img[alt*='reaches the goal in 6 moves']").count() == 1
