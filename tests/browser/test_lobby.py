import re

from playwright.sync_api import expect

from tests.browser.packs import ORDINARY
from tests.server import eventually

MARKUP = "<img src=x onerror=alert(1)>"


def test_a_name_and_one_click_start_a_provable_game_and_the_name_stays_text(new_window):
    window = new_window()
    page = window.page

    def expect_the_name_as_text(place):
        expect(place).to_contain_text(MARKUP)
        expect(page.locator("img[src=x]")).to_have_count(0)

    window.open("/")
    page.get_by_label("Your name").fill(MARKUP)
    page.get_by_role("combobox", name="Variant").select_option("gin")
    window.button("Play a bot").click()
    expect(window.hand.get_by_role("button")).to_have_count(10)
    expect_the_name_as_text(window.region("Hand and moves"))

    window.resign()
    expect_the_name_as_text(window.region("Result"))
    page.get_by_role("link", name="Replay").click()
    expect_the_name_as_text(window.region("Scores"))
    expect(window.region("Shuffle")).to_contain_text("The shuffle was fair")
    expect(window.region("Shuffle")).to_contain_text(f"--entropy {window.entropy()[0]}")

    page.get_by_role("link", name="Rommi lobby").click()
    expect_the_name_as_text(window.region("My games"))
    expect(window.region("My games")).to_contain_text("You lost")


def test_a_table_is_set_up_with_its_rules_and_joined_from_the_lobby(ada, new_window):
    page = ada.page
    ada.open("/new")
    ada.button("3").click()
    page.get_by_label("Player 3").select_option(label="Random bot")
    page.get_by_label("Length of the game").select_option(label="Deals to play")
    page.get_by_label("Deals to play", exact=True).fill("7")
    page.get_by_text("Clock and house rules").click()
    page.get_by_role("spinbutton", name="Jokers").fill("2")
    page.get_by_role("combobox", name=re.compile("^Ace")).select_option("around")
    page.locator('[name="rules.rummy_bonus"]').check()
    page.get_by_role("checkbox", name="Rated").uncheck()
    page.get_by_role("checkbox", name="Show in the lobby").check()
    page.locator('[name="rules.turn_seconds"]').fill("300")
    for variant in ("Basic Rummy", "Gin Rummy", "Basic Rummy"):
        ada.button(variant).click()
    ada.button("Create table").click()
    expect(page.get_by_text("starts as soon as the table is full")).to_be_visible()
    expect(page.get_by_label("Link")).to_have_value(page.url)

    bea = new_window("Bea")
    bea.open("/")
    terms = "7 deals · unrated · 300 seconds a turn · Jokers: 2 · Ace: around · Rummy bonus"
    bea.region("Open tables").get_by_role("link", name=terms).click()
    expect(bea.page.get_by_role("main")).to_contain_text(
        "300 seconds a turn, unrated. House rules. Jokers: 2. Ace: around. Rummy bonus."
    )
    bea.button("Take a seat").click()

    for player in (ada, bea):
        expect(player.hand.get_by_role("button")).to_have_count(7)
    expect(page.get_by_role("banner")).to_contain_text("Unrated")
    game = ada.api.get(ada.game)
    chosen = {"deals": 7, "target_score": None, "jokers": 2, "ace": "around", "rummy_bonus": True}
    assert game["rules"].items() >= chosen.items()
    assert game["seats"][2]["bot"] == "random"
    assert len(set(ada.entropy())) == 2


def test_the_name_and_the_variant_are_kept_from_page_to_page(new_window):
    window = new_window()
    window.open("/")
    window.page.get_by_label("Your name").fill("Ada")
    window.page.get_by_role("combobox", name="Variant").select_option("gin")
    window.page.get_by_role("link", name="Set up a table").click()

    expect(window.button("Create table")).to_be_visible()
    expect(window.page.get_by_label("Your name")).to_have_value("Ada")
    expect(window.button("Gin Rummy")).to_have_attribute("aria-pressed", "true")


def test_the_lobby_opens_on_the_variant_that_the_player_plays(ada):
    ada.api.move(ada.api.create(variant="gin"), {"type": "resign"})
    eventually(lambda: ada.api.get("/v1/players/me")["ratings"])
    ada.open("/")

    expect(ada.region("Leaderboard").get_by_role("button", pressed=True)).to_have_text("Gin Rummy")
    expect(ada.page.get_by_role("combobox", name="Variant")).to_have_value("gin")


def test_a_draw_is_no_win_and_an_aborted_game_is_no_news(ada, north, new_window):
    drawn = ada.api.create(variant="gin", rules={"deals": 1, "max_turns": 2})
    ada.api.play_out(drawn)
    aborted = north.create(practice={"dealer": 1})
    north.post(f"{aborted}/abort")
    north.wait_for_end(aborted)
    stranger = new_window()
    for window in (ada, stranger):
        window.open("/")

    expect(ada.region("My games").locator(".badge")).to_have_text("Draw")
    finished = stranger.region("Just finished")
    expect(finished.locator(f'[data-key="{drawn.split("/")[-1]}"]')).to_contain_text(
        "A draw, 0 to 0"
    )
    expect(finished).not_to_contain_text("Aborted")


def test_the_leaderboard_shows_the_chosen_variant(ada, north):
    north.move(north.create(variant="gin"), {"type": "resign"})
    eventually(lambda: north.get("/v1/players/me")["ratings"])
    ada.open("/")
    ada.button("Gin Rummy", ada.region("Leaderboard")).click()

    ratings = ada.api.get("/v1/leaderboard", variant="gin", limit=10)["items"]
    rows = ada.region("Leaderboard").locator("tbody tr")
    expect(rows).to_contain_text([f"{each['wins']}/{each['games']}" for each in ratings])


def test_the_lobby_puts_first_what_needs_the_player(ada, north):
    ada.api.create(practice=ORDINARY)
    given_up = north.create(seats=["me", "open", "bot:greedy"], practice={"dealer": 2})
    ada.api.post(f"{given_up}/join")
    ada.api.move(given_up, {"type": "resign"})
    north.create(seats=["me", "open"], rules={"deals": 77})
    for _ in range(6):
        ada.api.create(seats=["me", "open"])
    ada.open("/")

    expect(ada.page.get_by_role("region").first.locator(".badge")).to_have_text(["Your turn"])
    expect(ada.page).to_have_title("Your turn · Rommi")
    mine = ada.region("My games")
    expect(mine.locator(".badge")).to_have_text(["Resigned"] + ["Waiting"] * 5)
    ada.button("Show more", mine).click()
    expect(mine.locator(".badge")).to_have_count(7)
    expect(ada.region("Open tables").get_by_role("link").first).to_contain_text("77 deals")


def test_the_lobby_shows_no_game_twice(ada, north):
    finished = ada.api.create(seats=["me", "open"])
    north.post(f"{finished}/join")
    ada.api.move(finished, {"type": "resign"})
    ada.api.wait_for_end(finished)
    invitation = f"/v1/games/{north.post(f'{finished}/rematch')['id']}"
    to_start = ada.api.create(seats=["me", "open"], auto_start=False)
    hosted = ada.api.create(seats=["open", "open"])
    ada.open("/")

    for title in ("Open tables", "Being played", "Just finished"):
        expect(ada.region(title)).to_be_visible()
    for title, games in [
        ("Waiting for you", [invitation, to_start]),
        ("My games", [finished, hosted]),
    ]:
        for game in games:
            row = f'[data-key="{game.split("/")[-1]}"]'
            expect(ada.region(title).locator(row)).to_be_visible()
            expect(ada.page.locator(row)).to_have_count(1)


def test_the_leaderboard_follows_a_game_and_has_the_players_own_row(ada):
    def without_ada(route):
        items = route.fetch().json()["items"]
        route.fulfill(json={"items": [each for each in items if each["bot"]]})

    game = ada.api.create()
    ada.page.route("**/v1/leaderboard*", without_ada)
    ada.open("/")
    expect(ada.region("Leaderboard").get_by_role("group")).to_be_visible()
    ada.api.move(game, {"type": "resign"})
    expect(ada.region("Leaderboard").locator("tr.current")).to_contain_text("Ada0/1")


def test_a_bad_name_is_refused_in_a_sentence(new_window):
    window = new_window()
    window.open("/")
    for name, sentence in [("A\tda", "A name cannot have tabs"), ("   ", "A name needs a")]:
        window.page.get_by_label("Your name").fill(name)
        window.button("Play a bot").click()
        expect(window.toast).to_have_text(re.compile(f"^{sentence}"))
    window.ignore_failed_requests()
