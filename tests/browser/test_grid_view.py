"""Paint a map with the mouse, a finger and the keys, and come back to it."""

from lab import button, save_and_reload
from playwright.sync_api import expect
from test_own_search import FAILING, MINE, SETUP
from test_tree import SMALL

FIELD = "'S....\\n.....\\n....G'"
CENTRE = "(canvas, [row, col]) => canvas.terrain.centre(row * canvas.terrain.width + col)"
#: Holds each message to the kernel back, as a long search would.
DELAY = """() => {
    const { send } = WebSocket.prototype;
    WebSocket.prototype.send = function (data) { setTimeout(() => send.call(this, data), 400); };
}"""


def point(view, *cell):
    canvas = view.locator("canvas").first
    box, (x, y) = canvas.bounding_box(), canvas.evaluate(CENTRE, cell)
    return box["x"] + x, box["y"] + y


def drag(view, first, last):
    view.page.mouse.move(*point(view, *first))
    view.page.mouse.down()
    view.page.mouse.move(*point(view, *last))
    view.page.mouse.up()


def expect_map(view, text, outcome):
    expect(view.locator("textarea")).to_have_value(text.replace("/", "\n"))
    expect(view.locator(".ft-outcome").last).to_contain_text(outcome)


def test_painting_dragging_undoing_and_reloading(lab):
    with lab.notebook([f"{SETUP}; widgets.grid({FIELD})"], size=SMALL) as page:
        view = page.locator(".ft-view")
        expect_map(view, "S..../...../....G", "6 expanded; cost 6, proven optimal")
        assert view.bounding_box()["height"] < 645
        drag(view, (0, 2), (2, 2))
        expect_map(view, "S.#../..#../..#.G", "no route")
        button(view, "Mud").click()
        page.touchscreen.tap(*point(view, 1, 2))
        expect_map(view, "S.#../..5../..#.G", "cost 10")
        drag(view, (2, 4), (1, 2))
        expect_map(view, "S.#../..5../..#../goal: 1, 2", "cost 7")
        drag(view, (1, 2), (1, 3))
        drag(view, (0, 0), (0, 2))  # a wall, so it stays
        view.get_by_label("diagonals").click()
        expect_map(view, "S.#../..5G./..#../diagonal", "cost 7.414")
        expect(view.get_by_label("Heuristic").last).to_have_value("octile")
        button(view, "Undo").dblclick()
        expect_map(view, "S.#../..5../..#../goal: 1, 2", "cost 7")
        view.press("z")

        page.evaluate(DELAY)
        button(view, "Erase").click()
        for row in 0, 1, 2:
            page.mouse.dblclick(*point(view, row, 2))
        expect(view.locator(".ft-outcome").last).to_have_text("Searching…")
        expect_map(view, "S..../...../....G", "cost 6")

        page.mouse.move(0, 0)
        for key in "Shift+ArrowRight", "g", "Shift+ArrowDown", "Shift+ArrowDown", "a":
            view.press(key)
        expect_map(view, ".G.../...../.S...", "cost 2")
        for key in "Home", "ArrowRight":
            view.press(key)
        expect(view.locator(".ft-legend")).to_contain_text("A* with manhattan: expanded, f = 0 + 2")
        save_and_reload(page)
        expect(view.locator(".ft-outcome")).to_have_text(["1 expanded"] * 4)
        button(view, "Play").click()
        expect_map(view, ".G.../...../.S...", "cost 2")
        with page.expect_download() as download:
            button(view, "Save picture").click()
        assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_their_own_searches_and_heuristics_fail_in_words(lab):
    h = "def fussy(cell, goal): return {(0, 2): 0}[goal]"
    views = (
        "widgets.grid('S9G\\n...', astar, failing)",
        "widgets.grid('S.G\\n...', 'astar', h=fussy)",
    )
    with lab.notebook([SETUP, MINE, FAILING, h, *views], size=SMALL) as page:
        view = page.locator(".ft-view").first
        expect(view.locator(".ft-sentence").last).to_contain_text('problem.start["<b>x</b>"]')
        button(view, "First wrong step").click()
        expect(view.locator(".ft-sentence").first).to_contain_text("while (1, 0) was waiting")
        view = page.locator(".ft-view").last
        view.scroll_into_view_if_needed()
        drag(view, (0, 2), (1, 2))
        expect(view.locator(".ft-alert")).to_contain_text("fussy raised KeyError")
        expect(view.locator(".ft-outcome")).to_have_text("")
        view.get_by_label("Heuristic").select_option("manhattan")
        expect_map(view, "S../..G", "cost 3")
        expect(view.locator(".ft-alert")).to_be_hidden()


def test_only_one_pointer_on_the_map_paints_and_the_map_is_copied_as_code(lab):
    with lab.notebook(
        [f"{SETUP}; widgets.grid({FIELD}.replace('...G', '9..G'))"], size=SMALL
    ) as page:
        view = page.locator(".ft-view")
        expect_map(view, "S..../...../.9..G", "cost 6")
        expect(view.locator(".ft-sentence").first).to_contain_text("do not all cost the same")
        expect(view.locator(".ft-sentence").first).to_be_visible()
        height = view.bounding_box()["height"]
        view.press("Home")
        expect(view.locator(".ft-sentence").first).to_be_hidden()
        assert view.bounding_box()["height"] == height
        view.press("End")
        box, (x, y) = view.locator("canvas").first.bounding_box(), point(view, 1, 0)
        page.mouse.click(box["x"] + 1, y)
        touch = page.context.new_cdp_session(page)
        first, second = ({"id": n, "x": point(view, n, 2 + n)[0], "y": y} for n in (0, 1))
        for kind, fingers in [
            ("touchStart", [first]),
            ("touchStart", [first, second]),
            ("touchMove", [first, second | {"x": x}]),
            ("touchEnd", []),
        ]:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        expect_map(view, "S..../..#../.9..G", "cost 6")
        view.get_by_label("diagonals").click()
        button(view, "Copy as code").click()
        expect(view.locator(".ft-legend")).to_contain_text("Copied")
        page.context.grant_permissions(["clipboard-read"])
        exec(page.evaluate("navigator.clipboard.readText()"), names := {})
        assert names["my_map"] == names["Grid"].parse("S....\n..#..\n.9..G", diagonal=True)
