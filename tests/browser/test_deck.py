"""Give the lecture from the first slide to the last, live and from the exported file."""

import re
from itertools import cycle

import nbformat
import pytest
from lab import command
from playwright.sync_api import expect

from fifteen.teaching import export_slides
from fifteen.teaching.slides import LECTURE

HEADINGS = [
    cell.source.splitlines()[0].lstrip("# ").replace("\\", "")
    for cell in nbformat.read(LECTURE, 4).cells
    if cell.metadata.get("slideshow", {}).get("slide_type") == "slide"
]
#: What lies outside the screen or is too small to read, among the things that a selector shows.
FAULTS = """selector => [...document.querySelectorAll(selector)].flatMap(part =>
    [...part.querySelectorAll("h1, h2, p, li, td, pre, img, button, .ft-view, .ft-sentence")]
    .filter(thing => thing.checkVisibility() && !thing.closest(".ft-frontier"))
    .filter(thing => {
        const box = thing.getBoundingClientRect();
        const outside = box.left < 0 || box.top < 0 || box.right > 1280 || box.bottom > 720.5;
        const least = thing.closest(".ft-view") ? 18 : 28;
        const small = thing.textContent && parseFloat(getComputedStyle(thing).fontSize) < least;
        return outside || small || thing.scrollWidth > thing.clientWidth + 1;
    }).map(thing => thing.outerHTML.slice(0, 80)))"""
DISABLED = re.compile("disabled")
SHOWN = ".jp-Cell.jp-deck-mod-visible"


def use(view):
    """Do what the speaker notes ask, and see that the view answers."""
    before = view.inner_text()
    if view.locator(".ft-large").count():
        view.locator(".ft-large").click(position={"x": 5, "y": 5})
        view.page.keyboard.press("ArrowUp")
        view.page.keyboard.press("ArrowLeft")
    elif view.get_by_role("button", name="Race").count():
        view.locator(".ft-field").fill("1 2 3/4 0 5/7 8 6")
        view.get_by_role("button", name="Race").click()
    else:
        for _ in range(3):
            view.get_by_role("button", name="Forward").click()
    expect(view).not_to_have_text(before, use_inner_text=True)


@pytest.mark.slow
def test_each_key_press_brings_one_slide_that_fits_and_whose_view_works(lab):
    assert len(HEADINGS) >= 25
    with lab.notebook(LECTURE) as page:
        command(page, "deck:start")
        used, keys = 0, cycle(["Space", "ArrowRight"])
        for title in HEADINGS:
            heading = page.locator(f"{SHOWN} :is(h1, h2)")
            expect(heading).to_contain_text(title)
            if live := (view := page.locator(f"{SHOWN} .ft-view")).count():
                use(view)
                used += 1
            assert page.evaluate(FAULTS, SHOWN) == [], title
            if title != HEADINGS[-1]:  # the deck's own arrow comes to life a moment after the slide
                expect(page.locator(".jp-deck-mod-direction-forward")).not_to_have_class(DISABLED)
            page.keyboard.press("PageDown" if live else next(keys))
        assert used == LECTURE.read_text(encoding="utf-8").count('"widgets.')
        page.keyboard.press("ArrowLeft")
        expect(heading).to_contain_text(HEADINGS[-2])
        page.keyboard.press("Home")
        expect(page.locator("body")).to_have_attribute("data-slide", f"1 / {len(HEADINGS)}")


def test_the_exported_file_needs_nothing_else(lab, tmp_path):
    file = tmp_path / "lecture.html"
    assert export_slides(file) == len(HEADINGS)
    context = lab.browser.new_context(viewport={"width": 1280, "height": 720}, offline=True)
    page, fetched = context.new_page(), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(file.as_uri())
    for title in HEADINGS:
        expect(page.locator(".shown :is(h1, h2)")).to_have_text(title)
        assert page.evaluate(FAULTS, ".shown") == [], title
        page.keyboard.press("ArrowRight")
    expect(page.locator(".shown aside")).to_be_hidden()
    page.keyboard.press("n")
    expect(page.locator(".shown aside")).to_be_visible()
    assert page.evaluate(
        "document.images.length > 15 && [...document.images].every(i => i.naturalWidth)"
    )
    assert fetched == [file.as_uri()]
    context.close()
