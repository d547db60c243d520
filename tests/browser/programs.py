"""The browsers that the tests run."""

import os
import shutil

NO_BACKGROUND_NETWORKING = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]


def launch_chromium(playwright):
    """The browser that ROMMI_TEST_BROWSER names, else one on PATH, else Playwright's own."""
    # The headless shell draws no window round the page, and so takes a third less CPU.
    names = "chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"
    path = _find("ROMMI_TEST_BROWSER", *names)
    # With no graphics card, drawing directly costs less than emulating one.
    flags = [*NO_BACKGROUND_NETWORKING, "--disable-gpu"]
    return playwright.chromium.launch(executable_path=path, args=flags)


def firefox():
    path = _find("ROMMI_TEST_FIREFOX", "firefox-esr", "firefox")
    assert path, "Firefox is not on PATH. Run .ci/install-test-tools, or set ROMMI_TEST_FIREFOX."
    return path


def _find(setting, *names):
    if chosen := os.environ.get(setting):
        return shutil.which(chosen) or chosen
    return next(filter(None, map(shutil.which, names)), None)
