"""`/docs` in a real browser."""

from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect, sync_playwright

from tests.browser.programs import launch_chromium
from tests.spec import spec

PATIENCE_MS = 60_000
PHONE = {"width": 320, "height": 640}


def open_operation(page, operation):
    block = page.locator(f"#operations-{operation}")
    block.locator(".opblock-summary-control").click()
    block.get_by_role("button", name="Try it out").click()
    return block


def execute(block, expected):
    """Send the values that the viewer offers."""
    block.get_by_role("button", name="Execute").click()
    expect(block.locator(".live-responses-table")).to_contain_text(expected, timeout=PATIENCE_MS)


def visit(url, read):
    loaded, errors = [], []
    with sync_playwright() as playwright:
        page = launch_chromium(playwright).new_page(viewport=PHONE)
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", lambda request: loaded.append(request.url))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(f"{url}/docs")
        read(page)

        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
        assert [each for each in loaded if not each.startswith((f"{url}/", "data:"))] == []
        assert errors + page.locator(".errors-wrapper").all_inner_texts() == []


def on_a_phone(server, read):
    # Playwright runs once in a thread, and the table's tests may have started it in this one.
    with ThreadPoolExecutor() as pool:
        pool.submit(visit, server.url, read).result()


def test_a_reader_makes_a_move_on_an_empty_server_and_the_next_one_watches(start_server):
    server = start_server()

    def play(page):
        move = open_operation(page, "moves-play_move")
        expect(move.get_by_placeholder("game_id")).to_have_value("")
        execute(open_operation(page, "players-create_player"), '"token": "rommi_')
        create = open_operation(page, "lobby-create_game")
        execute(create, '"commitment": "')
        # The second game takes the place of an id that has been filled in.
        with page.expect_response("**/v1/games") as created:
            execute(create, '"commitment": "')
        game_id = created.value.json()["id"]
        server.spectator().wait_for(f"/v1/games/{game_id}", lambda game: game["deal"]["turn"] == 0)
        expect(move.get_by_placeholder("game_id")).to_have_value(game_id, timeout=PATIENCE_MS)
        execute(move, '"type": "card_drawn"')

    def watch(page):
        execute(open_operation(page, "games-get_game"), '"you": null')
        execute(open_operation(page, "events-stream_game"), "a stream's first 3 seconds")
        operations = (spec()["paths"] | spec()["webhooks"]).values()
        assert page.locator(".opblock").count() == sum(map(len, operations))

    on_a_phone(server, play)
    on_a_phone(server, watch)
