"""`/docs` in a real browser."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect, sync_playwright

from tests.browser.programs import launch_chromium
from tests.spec import spec

PATIENCE_MS = 60_000
PHONE = {"width": 320, "height": 640}


def try_out(page, operation, expected):
    """Execute an operation with the values that the viewer offers."""
    block = page.locator(f"#operations-{operation}")
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    block.get_by_role("button", name="Execute").click()
    expect(block.locator(".live-responses-table")).to_contain_text(expected, timeout=PATIENCE_MS)


def visit(url):
    loaded, errors = [], []
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport=PHONE)
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", lambda request: loaded.append(request.url))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(f"{url}/docs")
        try_out(page, "players-create_player", '"token": "rommi_')
        try_out(page, "games-get_game", '"commitment": "')
        try_out(page, "events-stream_game", "This page shows a stream's first 3 seconds")

        assert page.locator(".opblock").count() == sum(
            map(len, (spec()["paths"] | spec()["webhooks"]).values())
        )
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert [each for each in loaded if not each.startswith((f"{url}/", "data:"))] == []
        assert errors + page.locator(".errors-wrapper").all_inner_texts() == []


def test_the_viewer_lists_every_operation_and_calls_them_on_a_phone(server, north):
    north.create(seats=["me", "open"])
    # Playwright runs once in a thread, and the table's tests may have started it in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(visit, server.url).result()
