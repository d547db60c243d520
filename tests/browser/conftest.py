import pytest
from playwright.sync_api import expect, sync_playwright

from rommi.domain.game import decide
from rommi.domain.game.clock import timeout_at
from rommi.domain.game.commands import CheckClock
from rommi.domain.services.write_path import WritePath
from rommi.server.data.data_folder import DataFolder
from tests.browser.programs import launch_chromium
from tests.browser.window import PATIENCE_MS, Window


@pytest.fixture(scope="session")
def chromium():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        browser = launch_chromium(playwright)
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
def window_on_own_server(chromium, start_server):
    """Starts a server with these settings, and gives a window on it."""
    windows = []

    def open_window(**settings):
        windows.append(Window(chromium, start_server(**settings)))
        return windows[-1]

    yield open_window
    for window in windows:
        window.context.close()
    assert [error for window in windows for error in window.errors] == []


@pytest.fixture
def ada(new_window):
    return new_window("Ada")


@pytest.fixture
def run_out_of_time(server, store):
    """Does to a game what a worker would do at its time limit, without waiting for that."""
    writer = WritePath(store, DataFolder(server.data).signing_key())

    def plan(game, _):
        return decide(game, CheckClock(timeout_at(game)))

    return lambda path: writer.apply(path.split("/")[-1], plan)
