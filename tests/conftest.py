import os
import signal
from pathlib import Path

import pytest
from hypothesis import settings
from lab import find_browser, running_lab
from playwright.sync_api import expect

# Tests never touch the tables in the user's own cache.
os.environ["FIFTEEN_CACHE"] = str(Path(__file__).parent.parent / ".pytest_cache" / "tables")

# A shell's background job ignores Ctrl-C, as would its children. The tests of interrupts need it.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    if not find_browser():
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("the browser tests need Chromium or Chrome on PATH, or FIFTEEN_BROWSER set to one")
    expect.set_options(timeout=30_000)
    with running_lab(tmp_path_factory.mktemp("lab")) as running:
        yield running
