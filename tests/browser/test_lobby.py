from playwright.sync_api import expect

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
    window.button("Play Gin Rummy").click()
    expect(window.hand.get_by_role("button")).to_have_count(10)
    expect_the_name_as_text(window.region("Hand and moves"))

    window.button("Resign").click()
    window.button("Resign", window.dialog).click()
    expect_the_name_as_text(window.region("Result"))
    page.get_by_role("link", name="Replay").click()
    expect_the_name_as_text(window.region("Scores"))
    expect(window.region("Shuffle")).to_contain_text("The shuffle was fair")
    expect(window.region("Shuffle")).to_contain_text(f"--entropy {window.entropy()[0]}")

    page.get_by_role("link", name="Rommi lobby").click()
    expect_the_name_as_text(window.region("My games"))
    expect(window.region("My games")).to_contain_text("Lost")


def test_a_table_is_set_up_with_its_rules_and_joined_from_the_lobby(ada, new_window):
    page = ada.page
    ada.open("/new")
    ada.button("3").click()
    page.get_by_label("Player 3").select_option(label="Random bot")
    page.get_by_label("Length of the game").select_option(label="Deals to play")
    page.get_by_label("Deals to play", exact=True).fill("7")
    page.get_by_text("Clock and house rules").click()
    page.get_by_role("spinbutton", name="Jokers").fill("2")
    page.get_by_role("combobox", name="Ace").select_option("around")
    page.get_by_label("Rummy bonus").check()
    ada.button("Create table").click()
    expect(page.get_by_text("keep this page open")).to_be_visible()
    expect(page.get_by_label("Link")).to_have_value(page.url)

    bea = new_window("Bea")
    bea.open("/")
    bea.region("Open tables").get_by_role("link", name="7 deals").click()
    bea.button("Take a seat").click()

    for player in (ada, bea):
        expect(player.hand.get_by_role("button")).to_have_count(7)
    game = ada.api.get(ada.game)
    chosen = {"deals": 7, "target_score": None, "jokers": 2, "ace": "around", "rummy_bonus": True}
    assert game["rules"].items() >= chosen.items()
    assert game["seats"][2]["bot"] == "random"
    assert len(set(ada.entropy())) == 2


def test_the_host_can_call_a_table_off(ada):
    game = ada.sit_down(seats=["me", "open"])
    ada.button("Call it off").click()
    ada.button("Close the table").click()
    expect(ada.region("My games")).to_contain_text("Called off")
    ada.open(game)
    expect(ada.page.get_by_role("heading")).to_have_text("This game was called off")


def test_the_leaderboard_shows_the_chosen_variant(ada):
    ada.api.create(seats=["bot:greedy", "bot:random"], variant="gin", rules={"deals": 1})
    eventually(lambda: ada.api.get("/v1/leaderboard", variant="gin")["items"])
    ada.open("/")
    with ada.page.expect_response("**/v1/leaderboard?variant=gin*") as reply:
        ada.button("Gin Rummy").click()

    ratings = reply.value.json()["items"]
    rows = ada.region("Leaderboard").locator("tbody tr")
    expect(rows).to_contain_text([f"{each['wins']}/{each['games']}" for each in ratings])
