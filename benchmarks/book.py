"""What a chapter of the book in site/ loads, and how long the page takes to check A*."""

import sys
from pathlib import Path
from time import perf_counter

ROOT = Path(__file__).parent.parent
sys.path.insert(0, str(ROOT / "tests/browser"))

from hosting import cell_with, hosted, run, type_in  # noqa: E402
from lab import chromium  # noqa: E402

from fifteen import exercises  # noqa: E402

LOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.decodedBodySize ?? 0), 0)"
SOLUTION = exercises.solution("astar").removeprefix("```python\n").removesuffix("```")
ANSWER = f'{SOLUTION}\nexercises.check("astar", my_astar)'


def seconds_to_check(cell) -> float:
    began = perf_counter()
    assert "✓ Right." in run(cell).inner_text()
    return perf_counter() - began


def main() -> None:
    names = {}
    exec(SOLUTION, names)
    began = perf_counter()
    assert exercises.check("astar", names["my_astar"])
    native = perf_counter() - began
    with chromium() as browser, hosted(ROOT / "site") as address:
        for chapter in sorted(ROOT.glob("notebooks/[01]*.ipynb")):
            with browser.new_page() as page:
                page.goto(f"{address}notebooks/{chapter.stem}.html", wait_until="networkidle")
                print(f"{chapter.stem}: {page.evaluate(LOADED) / 1e6:.2f} MB")
        page = browser.new_page()
        page.goto(f"{address}notebooks/05_astar.html")
        cell = cell_with(page, "def my_astar")
        type_in(cell, ANSWER)
        run(cell)  # which fills the cache
        page.reload()
        for state in "cached", "running":
            seconds = seconds_to_check(cell)
            print(f"With Python {state}: {seconds:.1f} s, {seconds / native:.1f} times natively")


if __name__ == "__main__":
    main()
