"""`/docs` in a real browser."""

import os
import shutil
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect, sync_playwright

from tests.browser.conftest import BROWSERS, QUIET
from tests.spec import spec

PATIENCE_MS = 60_000


def visit(url):
    """The operations that the viewer lists, the URLs that it loads, and its errors."""
    chosen = os.environ.get("ROMMI_TEST_BROWSER")
    found = next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), chosen)
    loaded, errors = [], []
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=found, args=QUIET).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", lambda request: loaded.append(request.url))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(f"{url}/docs")
        sign_up = page.locator("#operations-players-create_player")
        sign_up.locator(".opblock-summary-control").click()
        sign_up.get_by_role("button", name="Try it out").click()
        sign_up.get_by_role("button", name="Execute").click()
        reply = sign_up.locator(".live-responses-table")
        expect(reply).to_contain_text('"token": "rommi_', timeout=PATIENCE_MS)
        errors += page.locator(".errors-wrapper").all_inner_texts()
        return page.locator(".opblock").count(), loaded, errors


def test_the_viewer_lists_every_operation_and_calls_one_with_no_outside_host(server):
    # Playwright runs once in a thread, and the table's tests may have started it in this one.
    with ThreadPoolExecutor() as pool:
        operations, loaded, errors = pool.submit(visit, server.url).result()

    assert operations == sum(map(len, spec()["paths"].values()))
    assert [url for url in loaded if not url.startswith((f"{server.url}/", "data:"))] == []
    assert errors == []
