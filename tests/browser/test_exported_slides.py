"""Give the lecture from the exported file."""

import re
from itertools import cycle

import nbformat
import pytest
from lab import button
from PIL import Image
from playwright.sync_api import expect
from slide_checks import HEADINGS, faults_in, opened, use
from test_tree import IS_WHOLE, holds_still_round_a_reparenting

from fifteen.cli import main
from fifteen.teaching import export_slides
from fifteen.teaching.slides import LECTURE

pytestmark = pytest.mark.slow
#: The nodes on the old and the new way to the one that was just re-parented, if they are cut off.
HIDDEN_RIVALS = """({ tree }) => {
    const { nodes, event } = tree.moment, hidden = [];
    for (const end of [event.node, nodes[event.node.left.at(-1).parent]])
        for (let node = end; node; node = nodes[node.parent])
            if (!tree.pointOf(node) || !tree.camera.shows(tree.pointOf(node))) hidden.push(node.id);
    return hidden;
}"""


@pytest.fixture(scope="module")
def lecture(tmp_path_factory):
    file = tmp_path_factory.mktemp("slides") / "my lecture.html"
    assert main(["slides", "--out", str(file)]) == 0
    return file


def go_to(page, title):
    page.evaluate("number => Reveal.slide(number)", HEADINGS.index(title))
    return page.locator(".present .ft-view")


def heading(page):
    return page.locator(".present :is(h1, h2)")


@pytest.mark.parametrize("size", [(1024, 768), (1280, 720), (1920, 1080)], ids=str)
def test_every_slide_fits_and_every_view_works_in_large_type(lab, lecture, size):
    with opened(lab.browser, lecture, size) as page:
        used, keys = 0, cycle(["Space", "ArrowRight", "ArrowDown", "PageDown"])
        for title in HEADINGS:
            expect(heading(page)).to_have_text(title)
            assert faults_in(page, ".present") == [], title
            if (view := page.locator(".present .ft-view")).count():
                use(view)
                used += 1
                assert not view.locator("select, .ft-field").count()
                assert view.bounding_box()["height"] > 0.85 * size[1]
                forward = button(view, "Forward")
                while forward.count() and forward.get_attribute("aria-disabled") == "false":
                    page.keyboard.press("Shift+ArrowRight")
                    canvas = view.locator("canvas")
                    is_large = canvas.evaluate("c => c.tree.camera.scale") > 1.2
                    assert is_large or canvas.evaluate(IS_WHOLE), title
                    assert faults_in(page, ".present") == [], title
                assert faults_in(page, ".present") == [], title
            page.keyboard.press(next(keys))
        assert used == LECTURE.read_text(encoding="utf-8").count('"widgets.')
        assert page.evaluate("Math.min(...paintedSizes)") >= 16 * max(1, size[1] / 768)
        assert page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert not re.search("cell is run|still picture|<fifteen", page.text_content(".slides"))

        view = go_to(page, "Watch it happen")
        view.press("Home")
        button(view, "Next re-parenting").click()
        expect(view.locator(".ft-sentence")).to_contain_text("in 5 moves instead of 7")
        assert view.locator("canvas").evaluate(HIDDEN_RIVALS) == []
        holds_still_round_a_reparenting(view)

        view = go_to(page, "Breadth-first: take the oldest")
        view.press("Home")
        for _ in range(59):
            button(view, "Forward").click()
            assert view.locator("canvas").evaluate(IS_WHOLE)
        view = go_to(page, "Greedy: take the lowest h. You choose!")
        view.press("Home")
        for name in "Forward", "Forward", "Forward", "Forward", "Forward", "Fit":
            button(view, name).click()
            assert view.locator("canvas").evaluate(IS_WHOLE)


def test_the_room_picks_nodes_and_may_break_a_tie_its_own_way(lab, lecture):
    with opened(lab.browser, lecture) as page:
        view = go_to(page, "Greedy: take the lowest h. You choose!")
        for _ in range(4):
            button(view, "Forward").click()
        view.locator(".ft-entry", has_text="h = 6").click()
        expect(view.locator(".ft-sentence")).to_contain_text("Not that one")
        view.locator(".ft-entry", has_text="h = 5").last.click()
        expect(view.locator(".ft-sentence")).to_contain_text("tied with 4 others. This search")
        expect(view.locator(".ft-counters")).to_contain_text("5 expanded")
        expect(view.locator(".ft-counters")).to_contain_text("1 right, 1 wrong")


def test_a_clicker_works_from_inside_a_view_and_a_reload_keeps_the_place(lab, lecture):
    with opened(lab.browser, lecture) as page:
        view = go_to(page, "Watch it happen")
        button(view, "Next re-parenting").click()
        counters = view.locator(".ft-counters").inner_text()
        for key, back in ("b", "PageDown"), (".", "ArrowRight"), ("b", "ArrowUp"), ("b", "Space"):
            view.locator("input[type=range]").focus()
            page.keyboard.press(key)
            assert page.evaluate("Reveal.isPaused()")
            page.keyboard.press(back)
            assert not page.evaluate("Reveal.isPaused()")
        page.keyboard.press("F5")
        page.wait_for_function("document.fullscreenElement")
        page.keyboard.press("Escape")
        page.wait_for_function("location.hash === '#/22'")
        page.reload()
        expect(heading(page)).to_have_text("Watch it happen")
        expect(view.locator(".ft-counters")).to_have_text(counters)
        view.locator("input[type=range]").focus()
        page.keyboard.press("PageUp")
        expect(heading(page)).to_have_text("Ask the room")
        page.keyboard.press("n")
        assert not page.locator("aside.notes:visible").count()
        tomorrow = page.context.new_page()
        tomorrow.goto(f"{lecture.as_uri()}#/22")
        expect(tomorrow.locator(".present .ft-counters")).to_contain_text("Step 1 of")


def test_the_speakers_window_follows_and_leads_and_outlasts_a_reload(lab, lecture):
    with opened(lab.browser, lecture) as page:
        go_to(page, HEADINGS[1]).click()
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        speaker = popup.value
        notes = speaker.locator(".speaker-controls-notes")
        upcoming = speaker.frame_locator("#upcoming-slide iframe")
        expect(notes).to_contain_text("Let the room call out moves", timeout=20_000)
        expect(speaker.locator(".timer")).to_be_visible()
        page.keyboard.press("PageDown")
        expect(notes).to_contain_text("Collect ideas")
        expect(heading(upcoming)).to_have_text(HEADINGS[3])
        speaker.locator("#upcoming-slide").click()
        speaker.keyboard.press("ArrowRight")
        expect(heading(page)).to_have_text(HEADINGS[3])
        page.wait_for_function("location.hash === '#/4'")
        page.reload()
        page.wait_for_selector(".reveal.ready")
        page.keyboard.press("PageDown")
        expect(notes).to_contain_text("Read the tiles like text", timeout=10_000)
        page.keyboard.press("s")  # a window that works is kept
        speaker.keyboard.press("PageDown")
        expect(heading(page)).to_have_text(HEADINGS[5])
        for key, is_blank in (
            ("b", "true"),
            ("PageDown", "false"),
            ("b", "true"),
            ("ArrowLeft", "false"),
        ):
            page.wait_for_timeout(1000)  # the two windows tell each other their state, with a delay
            speaker.keyboard.press(key)
            page.wait_for_function(f"Reveal.isPaused() === {is_blank}")
        speaker.reload()
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        expect(popup.value.locator(".speaker-controls-notes")).to_contain_text("same order")


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_the_handout_has_every_slide_with_a_picture_for_each_view(lab, lecture, paper):
    with opened(lab.browser, lecture) as page:
        for with_notes in False, True:
            page.emulate_media(media="screen")
            page.get_by_label("with the notes").set_checked(with_notes)
            page.emulate_media(media="print")
            assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) in (18, 19)
            assert page.locator("aside.notes:visible").count() == len(HEADINGS) * with_notes
            assert page.locator(".ft-page:visible").count() == len(HEADINGS)
            assert page.locator(".ft-view:visible").count() == 0
            assert page.locator(".ft-live img:visible").count() == page.locator(".ft-view").count()
        still = page.locator("[data-number='22'] img")
        expect(still).to_have_attribute("alt", re.compile("its parent changes"))


def test_a_finger_turns_a_slide_that_has_a_view(lab, lecture):
    with opened(lab.browser, lecture, has_touch=True) as page:
        go_to(page, HEADINGS[10]).locator("canvas").tap()
        page.get_by_label("Next slide", exact=True).tap()
        expect(heading(page)).to_have_text(HEADINGS[11])
        go_to(page, HEADINGS[1])
        touch = page.context.new_cdp_session(page)
        for kind, x in ("touchStart", 1100), ("touchMove", 1000), ("touchMove", 800):
            touch.send(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": 400}]}
            )
        expect(heading(page)).to_have_text(HEADINGS[2])


def points(count):
    return "\n".join(f"- point {number}" for number in range(count))


def test_a_slide_that_holds_too_much_is_made_to_fit_or_else_scrolls(lab, tmp_path):
    Image.new("RGB", (1600, 1200)).save(tmp_path / "a.png")
    fitting = [points(18), '<center><img src="a.png"></center>', "![](a.png)\n![](a.png)"]
    texts = [f"## Title\n{text}\n\nThe end" for text in [*fitting, points(60)]]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_markdown_cell, texts)))
    nbformat.write(notebook, tmp_path / "long.ipynb")
    export_slides(tmp_path / "long.html", tmp_path / "long.ipynb")
    with opened(lab.browser, tmp_path / "long.html") as page:
        expect(page.locator("nav")).to_contain_text("must be scrolled: slide 4")
        end = page.locator(".present").get_by_text("The end")
        for _ in fitting:
            for part in heading(page), end:
                expect(part).to_be_in_viewport(ratio=1)
            page.keyboard.press("PageDown")
        page.mouse.move(600, 300)
        page.mouse.wheel(0, 5000)
        expect(end).to_be_in_viewport()


def test_a_stepper_that_plays_stops_when_its_slide_is_left(lab, lecture):
    with opened(lab.browser, lecture) as page:
        button(go_to(page, "Watch it happen"), "Play").click()
        page.keyboard.press("PageDown")
        expect(page.locator("[data-number='22']")).not_to_contain_text("Pause", timeout=5000)
