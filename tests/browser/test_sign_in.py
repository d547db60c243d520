"""examples/sign-in, on an origin of its own, and the consent page that it leads to."""

import json
import re
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.api.test_tokens import TOKENS, new_code, works
from tests.browser.window import PHONE, expect_no_sideways_scroll
from tests.oauth import App

ROOT = Path(__file__).parents[2]
EXAMPLE, TOOLS = ROOT / "examples/sign-in", ROOT / "tests/clients"


class Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    wanted = json.loads((EXAMPLE / "package.json").read_text())["dependencies"]
    installed = json.loads((TOOLS / "package.json").read_text())["devDependencies"]
    assert wanted.items() <= installed.items()
    folder = tmp_path_factory.mktemp("site")
    for each in (EXAMPLE / "index.html", EXAMPLE / "app.js", TOOLS / "node_modules"):
        (folder / each.name).symlink_to(each)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Files, directory=folder)) as files:
        Thread(target=files.serve_forever, args=[0.01]).start()
        yield f"http://127.0.0.1:{files.server_port}"
        files.shutdown()


def begin(window, site):
    window.page.goto(site)
    window.page.get_by_label("Server").fill(window.server.url)
    window.button("Sign in with Rommi").click()
    expect(window.page.get_by_role("main")).to_contain_text(site)


def status(window):
    return window.page.locator("#status")


def test_the_example_signs_a_member_in_plays_a_game_and_signs_out(ada, site):
    begin(ada, site)
    expect(ada.page.get_by_role("listitem")).to_contain_text(["cards in your hand", "play"])
    ada.button("Allow").click()

    expect(status(ada)).to_contain_text("Ada, you hold")
    over, move = status(ada).filter(has_text="Game over"), ada.moves.get_by_role("button").first
    while not over.is_visible():
        move.or_(over).click()

    (game,) = ada.api.all_items("/v1/games", player="me")
    assert game["end_reason"] == "deals_played"
    assert [each["label"] for each in ada.api.get(TOKENS)["items"]] == ["Sign-up", site]
    ada.button("Sign out").click()
    expect(ada.button("Sign in with Rommi")).to_be_visible()
    assert len(ada.api.get(TOKENS)["items"]) == 1


def test_a_newcomer_can_refuse_sign_up_or_sign_in_on_the_way(new_window, north, site):
    window = new_window()
    begin(window, site)
    window.button("Deny").click()
    expect(status(window)).to_contain_text("access_denied")

    begin(window, site)
    window.page.get_by_label("Your name").fill("Bea")
    window.button("Allow").click()
    expect(status(window)).to_contain_text("Bea, you hold")

    window.reset(None)
    begin(window, site)
    window.page.get_by_role("link", name="Sign in").click()
    window.page.get_by_label("Code").fill(new_code(north))
    window.button("Sign in").click()
    window.button("Allow").click()
    expect(status(window)).to_contain_text("north, you hold")


def test_a_faulty_request_is_explained_and_cannot_be_allowed(ada, server):
    for changes, cause, way_out in [
        ({"redirect_uri": "javascript:alert(1)"}, "must use https", "To the lobby"),
        ({"code_challenge_method": "plain"}, "code_challenge_method", "https://app.example"),
    ]:
        ada.page.goto(f"/oauth/authorize?{App(server.url).query(**changes)}")
        expect(ada.page.get_by_role("main")).to_contain_text(cause)
        expect(ada.page.get_by_role("main").get_by_role("link")).to_contain_text(way_out)
        expect(ada.button("Allow")).to_have_count(0)
    ada.ignore_failed_requests()


@pytest.mark.parametrize("path", ["/oauth/authorize", "/#/authorize"])
def test_the_consent_page_cannot_be_framed(ada, server, site, path):
    ada.page.goto(site)
    with ada.page.expect_console_message(lambda line: "frame-ancestors" in line.text):
        ada.page.set_content(f'<iframe src="{server.url}{path}?{App(server.url).query()}">')

    expect(ada.page.frame_locator("iframe").get_by_text("Let this app in?")).to_have_count(0)
    ada.errors.clear()


def test_a_long_origin_is_shown_whole_and_the_account_page_revokes_its_app(new_window, server):
    origin = f"https://rommi.example.{'a' * 60}.{'b' * 60}.other.example"
    ada, app = new_window("Ada", **PHONE), App(server.url, origin)
    ada.page.goto(f"/oauth/authorize?{app.query()}")
    expect(ada.page.locator(".origin")).to_have_text(origin)
    expect_no_sideways_scroll(ada)
    devices = [app.sign_in(ada.api, scope=scope) for scope in ("play", "read")]

    ada.open("/account")
    expect(ada.region("Apps").get_by_role("listitem")).to_have_text([re.compile("May play for me")])
    expect(ada.region("Tokens").get_by_role("listitem")).to_have_count(1)
    ada.button("Sign out").click()
    expect(ada.dialog).to_contain_text("This browser is the only way into the account.")
    ada.button("Cancel").click()
    ada.button(f"Revoke {origin}").click()
    ada.button("Revoke", ada.dialog).click()

    expect(ada.region("Apps")).to_contain_text("No app uses")
    assert not any(map(works, devices))
