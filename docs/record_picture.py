"""Record the README's picture: the stepper of chapter 05, in the book that is built in site/."""

from io import BytesIO
from pathlib import Path
from shutil import which

from PIL import Image
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parent.parent
MILLISECONDS, HELD = 600, 3000

with sync_playwright() as playwright:
    browser = playwright.chromium.launch(executable_path=which("chromium"))
    page = browser.new_page(viewport={"width": 1024, "height": 660}, reduced_motion="reduce")
    page.goto((ROOT / "site/notebooks/05_astar.html").as_uri())
    cell = page.locator(".ft-cell", has_text="widgets.stepper(puzzle, astar, manhattan)")
    cell.get_by_text("Open the view").click()
    view, frames, times = cell.locator(".ft-view"), [], []
    while view.get_by_role("button", name="Forward").get_attribute("aria-disabled") == "false":
        view.press("ArrowRight")
        told = view.get_by_role("status").inner_text()
        is_held = "its parent changes" in told or told.startswith("The goal")
        if is_held or told.startswith("Expand"):
            page.wait_for_timeout(200)
            frames.append(Image.open(BytesIO(view.screenshot())).convert("RGB").quantize(128))
            times.append(HELD if is_held else MILLISECONDS)
frames[0].save(
    ROOT / "docs/stepper.gif", save_all=True, append_images=frames[1:], duration=times, loop=0
)
