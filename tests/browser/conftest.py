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
    "--disable-gpu",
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


@pytest.fixture
def new_window(chromium, server):
    """Opens windows that share nothing. An error in any console fails the test."""
    windows = []

    def new_window(name=None, **options):
        windows.append(Window(chromium, server, name, **options))
        return windows[-1]

    yield new_window
    errors = [error for window in windows for error in window.errors]
    for window in windows:
        window.context.close()
    assert errors == []


@pytest.fixture
def ada(new_window):
    return new_window("Ada")
