"""The built book on the loopback, under a path, and a reader's ways with it."""

from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

from lab import button

PHONE, LAPTOP = (390, 844), (1024, 768)


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@contextmanager
def hosted(folder):
    """The folder's address. The server's root is the folder above."""
    handler = partial(_Quiet, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{folder.name}/"
        server.shutdown()


@contextmanager
def reading(browser, address, path, size=LAPTOP, **options):
    """A page in a browser that has never seen the book. Faults fail on exit."""
    viewport = dict(zip(("width", "height"), size, strict=True))
    context = browser.new_context(viewport=viewport, has_touch=size == PHONE, **options)
    context.set_default_timeout(90_000)
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
    context.on("response", lambda reply: reply.status >= 400 and faults.append(reply.url))

    def refuse(route):
        faults.append(f"a request left the book: {route.request.url}")
        route.abort()

    context.route(lambda url: not url.startswith((address, "blob:", "data:")), refuse)
    try:
        page.goto(address + path)
        yield page
        assert not faults, faults
    finally:
        context.close()


def cell_with(page, text):
    """The cell that has this text now, whatever is typed in it later."""
    codes = page.locator(".ft-cell .ft-code").all_text_contents()
    (number,) = [number for number, code in enumerate(codes) if text in code]
    return page.locator(".ft-cell").nth(number)


def type_in(cell, code):
    if button(cell, "Edit").is_visible():
        button(cell, "Edit").click()
    cell.locator(".cm-content").press("ControlOrMeta+a")
    cell.page.keyboard.insert_text(code)


def run(cell, code=None):
    """Its output, once it has run."""
    if code is not None:
        type_in(cell, code)
    cell.locator(".ft-buttons button").first.click()
    cell.locator(".ft-output[aria-busy=false]").wait_for(state="attached")
    return cell.locator(".ft-output")
