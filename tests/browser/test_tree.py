"""The stepper in a small window, with the file browser open."""

import pytest
from lab import button, enter_board
from playwright.sync_api import expect

SMALL = 1024, 768
SETUP = "from fifteen import *; from fifteen import draw, widgets"
#: Whether all of the card at a place can be seen, with digits of at least 8 px.
CAN_READ = """(canvas, place) => {
    const { camera, points } = canvas.tree, at = camera.project(points[place]);
    const room = (axis) => Math.min(at[axis], camera.size[axis] - at[axis]);
    const inside = [0, 1].every((axis) => room(axis) >= camera.card[axis] * camera.scale / 2);
    return inside && !camera.hides(points[place]) && 13 * camera.scale >= 8;
}"""
EACH_REPARENTING = f"""canvas => {{
    const canRead = {CAN_READ}, view = canvas.closest(".ft-view"), seen = [];
    for (let last = null; canvas.tree.moment !== last; ) {{
        last = canvas.tree.moment;
        view.dispatchEvent(new KeyboardEvent("keydown", {{ key: "R" }}));
        const {{ nodes, event: {{ node }} }} = canvas.tree.moment, old = node.left.at(-1);
        const places = [node.place, old.place, nodes[node.parent].place, nodes[old.parent].place];
        seen.push(places.every((place) => canRead(canvas, place)));
    }}
    return seen;
}}"""
#: For each waiting node: its f, and whether it can be seen in the tree, and in the list.
CHOICES = f"""canvas => canvas.tree.moment.nodes.filter((node) => node.waiting).map((node) => {{
    const row = canvas.closest(".ft-view").querySelector(`[data-node="${{node.id}}"]`);
    const [inner, outer] = [row, row.parentNode].map((part) => part.getBoundingClientRect());
    const listed = inner.top >= outer.top - 1 && inner.bottom <= outer.bottom + 1;
    return [node.g + node.h, ({CAN_READ})(canvas, node.place), listed, node.id];
}})"""
#: Whether every node is drawn as a card, and none is cut off or folded away.
IS_WHOLE = """({ tree: { camera, moment, points } }) => camera.scale >= camera.cardsFrom &&
    !camera.isFolded && moment.nodes.every((node) => camera.shows(points[node.place]))"""
#: Where each place is on the canvas, and whether the one that node 15 has is in sight.
PICTURE = """({ tree: { camera, moment, points } }) => [
    Object.values(points).map((point) => camera.project(point)),
    camera.shows(points[moment.nodes[15].place]),
]"""


def holds_still_round_a_reparenting(view):
    picture = view.locator("canvas").evaluate(PICTURE)
    for name in "Back", "Back", "Forward", "Forward", "Back", "Forward":
        button(view, name).click()
        assert view.locator("canvas").evaluate(PICTURE) == picture and picture[1]


def overlap(a, b):
    sides = ("x", "width"), ("y", "height")
    return all(a[at] < b[at] + b[size] and b[at] < a[at] + a[size] for at, size in sides)


@pytest.mark.slow
def test_a_reparented_node_slides_under_its_new_parent_and_both_parents_can_be_read(lab):
    hard = "widgets.stepper('8 6 7/2 5 4/3 0 1', weight={})"
    cells = [SETUP, "widgets.stepper()", hard.format(1), hard.format(3), "draw.source(astar)"]
    with lab.notebook(cells, size=SMALL) as page:
        views = page.locator(".ft-view")
        view, canvas = views.first, views.first.locator("canvas")
        view.scroll_into_view_if_needed()
        assert view.bounding_box()["height"] < 645
        for part in view.locator("button:visible:not(.ft-entry), input, select, .ft-key").all():
            assert not overlap(part.bounding_box(), canvas.bounding_box())
        expect(view.locator(".ft-key")).to_contain_text("old edge")
        journey = canvas.evaluate("""async (canvas) => {
            canvas.closest(".ft-view").dispatchEvent(new KeyboardEvent("keydown", { key: "r" }));
            const { tree } = canvas, { node } = tree.moment.event, heights = [];
            for (let share = 0; share < 1; await new Promise(requestAnimationFrame)) {
                share = tree.share;
                const row = tree.camera.cell[1] * tree.camera.scale;
                heights.push((canvas.locate(node.id)[1] - canvas.locate(node.parent)[1]) / row);
            }
            return heights;
        }""")
        assert (journey[0], journey[-1]) == pytest.approx((3, 1))  # from depth 7 to depth 5
        assert journey == sorted(journey, reverse=True)
        holds_still_round_a_reparenting(view)
        areas = [
            part.bounding_box()["width"] * part.bounding_box()["height"] for part in (canvas, view)
        ]
        assert areas[0] > 0.48 * areas[1]
        for view, least in (views.nth(1), 50), (views.nth(2), 20):
            view.scroll_into_view_if_needed()
            page.wait_for_function(
                "c => c.tree.camera", arg=view.locator("canvas").element_handle()
            )
            seen = view.locator("canvas").evaluate(EACH_REPARENTING)
            assert len(seen) > least and all(seen)

        source = page.locator(".highlight pre")
        source.scroll_into_view_if_needed()
        broken_words = """pre => [...pre.querySelectorAll("span span")].filter((token) =>
            !token.textContent.includes(" ") && token.getClientRects().length > 1).length"""
        assert source.evaluate(broken_words) == 0
        assert source.evaluate("pre => pre.scrollWidth <= pre.clientWidth")
        assert "def astar(\n    problem: Problem,\n" in source.inner_text()


def test_after_shift_enter_the_top_of_a_view_is_in_the_window(lab):
    cells = [SETUP, "widgets.stepper()", "## Next\n\n" + "A long line.\n\n" * 12, "1"]
    with lab.notebook(cells, run=False, size=SMALL) as page:
        page.locator(".jp-InputPrompt").first.click()
        for _ in range(2):
            page.keyboard.press("Shift+Enter")
        expect(page.locator(".ft-sentence")).to_contain_text("The start")
        page.wait_for_timeout(2000)
        for part in ".ft-settings", ".ft-sentence", ".ft-tree":
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.slow
def test_you_be_the_algorithm(lab):
    with lab.notebook([SETUP, "widgets.stepper(practice=True)"], size=SMALL) as page:
        view = page.locator(".ft-view")
        canvas, score = view.locator("canvas"), view.locator(".ft-counters")

        def click_on(node, **how):
            canvas.click(
                position=dict(zip("xy", canvas.evaluate(f"c => c.locate({node})"), strict=True)),
                **how,
            )

        view.scroll_into_view_if_needed()
        click_on(0, click_count=2)
        expect(score).to_contain_text("1 right, 0 wrong")
        click_on(1, click_count=2)
        expect(score).to_contain_text("1 right, 1 wrong")
        page.keyboard.press("Home")
        expect(score).to_contain_text("0 right, 0 wrong")
        page.keyboard.press("ArrowDown")
        button(view, "Fit").click()
        page.keyboard.press("Enter")
        expect(score).to_contain_text("1 right, 0 wrong")

        for board, picks in ("1 2 3/7 0 8/5 6 4", 12), ("8 6 7/2 5 4/3 0 1", 30):
            enter_board(view, board)
            expect(score).to_contain_text("0 right, 0 wrong")
            for turn in range(1, picks + 1):
                choices = canvas.evaluate(CHOICES)
                right = [choice for choice in choices if choice[0] == min(choices)[0]]
                assert any(listed for _, _, listed, _ in right)
                click_on([node for _, in_tree, _, node in right if in_tree][-1])
                expect(score).to_contain_text(f"{turn} right, 0 wrong")
