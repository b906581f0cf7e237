"""What a slide is held to, wherever it is shown."""

from contextlib import contextmanager

import nbformat
from lab import button
from playwright.sync_api import expect

from fifteen.teaching.slides import LECTURE

HEADINGS = [
    cell.source.splitlines()[0].lstrip("# ").replace("\\", "")
    for cell in nbformat.read(LECTURE, 4).cells
    if cell.cell_type == "markdown" and cell.source.startswith("#")
]
#: What lies outside the screen or is too small to read, among the things that a selector shows.
FAULTS = """selector => [...document.querySelectorAll(selector)].flatMap(part =>
    [...part.querySelectorAll("h1, h2, p, li, td, pre, img, .ft-view, .ft-view *")]
    .filter(thing => thing.checkVisibility())
    .filter(thing => {
        const box = thing.getBoundingClientRect(), unit = Math.min(innerWidth / 1280, innerHeight / 720);
        const outside = box.left < 0 || box.top < 0 || box.right > innerWidth + 0.5 || box.bottom > innerHeight + 0.5;
        const least = thing.closest(".ft-view") ? Math.max(16, 16 * unit) : 28 * unit;
        const hasText = [...thing.childNodes].some(node => node.nodeType === 3 && node.data.trim());
        const small = hasText && parseFloat(getComputedStyle(thing).fontSize) < least;
        const cut = hasText && !thing.matches(".ft-tile") && thing.clientWidth && thing.scrollWidth > thing.clientWidth + 1;
        return (outside && !thing.closest(".ft-frontier")) || small || cut;
    }).map(thing => thing.outerHTML.slice(0, 80)))"""  # noqa: E501
#: Notes the size on the screen of all text that is painted on a canvas.
MEASURE_CANVAS_TEXT = """
window.paintedSizes = new Set();
const { fillText } = CanvasRenderingContext2D.prototype;
CanvasRenderingContext2D.prototype.fillText = function (...given) {
    const size = parseFloat(this.font.match(/[0-9.]+px/)) * this.getTransform().d;
    const { tree } = this.canvas, isSmallTree = tree?.stage?.isWhole && tree.points.length <= 30;
    // To be seen whole, a small tree may have type of two thirds the size.
    paintedSizes.add(size / devicePixelRatio / (isSmallTree ? 0.66 : 1));
    fillText.apply(this, given);
};"""


def faults_in(page, selector):
    return page.evaluate(FAULTS, selector)


@contextmanager
def opened(browser, file, size=(1280, 720), **options):
    """An exported file, with no network. An error, or a request for anything else, fails."""
    viewport = dict(zip(("width", "height"), size, strict=True))
    context, faults = browser.new_context(viewport=viewport, offline=True, **options), []
    context.add_init_script(MEASURE_CANVAS_TEXT)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("request", lambda r: r.url.startswith(file.as_uri()) or faults.append(r.url))
    try:
        page = context.new_page()
        page.goto(file.as_uri())
        page.wait_for_selector(".reveal.ready")
        yield page
        assert faults == []
    finally:
        context.close()


def use(view):
    """Do what the speaker notes ask, and see that the view answers."""
    before = view.inner_text()
    if view.locator(".ft-large").count():
        view.locator(".ft-large").click(position={"x": 5, "y": 5})
        view.page.keyboard.press("Shift+ArrowUp")
        view.page.keyboard.press("Shift+ArrowLeft")
    elif button(view, "Race").count():
        expect(view.locator(".ft-counter").last).to_have_text("0 expanded")
        button(view, "Race").click()
        expect(view.locator(".ft-outcome").first).to_contain_text("moves", timeout=20_000)
    elif view.locator(".ft-maps").count():
        expect(view.locator(".ft-outcome").last).to_have_text("0 expanded")
        button(view, "Play").click()
        expect(view.locator(".ft-outcome").last).to_contain_text("proven optimal", timeout=20_000)
        view.page.keyboard.press("End")
    else:
        for _ in range(3):
            button(view, "Forward").click()
    expect(view).not_to_have_text(before, use_inner_text=True)
