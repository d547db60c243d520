import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.window import PATIENCE_MS, Window

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


@pytest.fixture(scope="session")
def chromium():
    """The browser that ROMMI_TEST_BROWSER names, else one on PATH, else Playwright's own."""
    chosen = os.environ.get("ROMMI_TEST_BROWSER")
    found = next(filter(None, map(shutil.which, [chosen] if chosen else BROWSERS)), chosen)
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=found, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def spare_windows():
    """Opening a window costs more than most tests do, so ordinary ones are used again."""
    return []


@pytest.fixture
def new_window(chromium, server, spare_windows):
    """Gives windows that share nothing. An error in any console fails the test."""
    ordinary, special = [], []

    def new_window(name=None, **options):
        if options:
            special.append(window := Window(chromium, server, **options))
        else:
            window = spare_windows.pop() if spare_windows else Window(chromium, server)
            ordinary.append(window)
        window.reset(name)
        return window

    yield new_window
    errors = [error for window in ordinary + special for error in window.errors]
    for window in special:
        window.context.close()
    for window in ordinary:
        window.leave_page()
        window.errors.clear()
        spare_windows.append(window)
    assert errors == []


@pytest.fixture
def ada(new_window):
    return new_window("Ada")
