from playwright.sync_api import expect

from tests.browser.packs import ALL_HEARTS, ONE_TURN, ORDINARY


def test_a_reload_in_mid_turn_loses_nothing(ada):
    ada.sit_down(practice=ORDINARY)
    ada.play("Draw from stock")
    ada.play("Meld", "4H 5H 6H")
    ada.expect_hand("9C JC 9D KD 2S 9S 7H KH")
    ada.button("Rank").click()
    ada.page.reload()

    ada.expect_hand("2S 7H 9C 9D 9S JC KD KH")
    expect(ada.card("KH")).to_have_accessible_description("just drawn")
    expect(ada.history).to_contain_text("Ada melded")
    ada.play("Lay off", "7H")
    ada.play("Discard", "KD")
    expect(ada.prompt).to_have_text("Your turn. Draw a card.")


def test_the_count_stays_until_it_has_been_read(ada):
    game = ada.sit_down(rules={"deals": 2}, practice=ONE_TURN)
    ada.play("Take")
    ada.play("Meld", ALL_HEARTS)
    ada.play("Discard", "KC")
    expect(ada.dialog).to_contain_text("Ada went out for 52 points")
    assert ada.api.get(game)["deal"]["number"] == 2

    ada.page.reload()
    expect(ada.dialog.get_by_label("ace of clubs, ace of spades, two of diamonds")).to_be_visible()
    ada.button("Next deal").click()
    expect(ada.page.get_by_text("Deal 2 of 2")).to_be_visible()
    ada.page.reload()
    expect(ada.prompt).to_have_text("Your turn. Draw a card.")
    expect(ada.dialog).to_have_count(0)


def test_a_move_made_offline_is_played_once_the_connection_is_back(ada):
    ada.sit_down(practice=ORDINARY)
    ada.play("Draw from stock")
    ada.context.set_offline(True)
    ada.pick("KD")
    ada.button("Discard", ada.moves).click()
    notice = ada.page.get_by_text("No connection")
    expect(notice).to_be_visible()

    ada.context.set_offline(False)
    expect(ada.prompt).to_have_text("Your turn. Draw a card.")
    expect(notice).to_be_hidden()
    ada.ignore_failed_requests()


def test_a_lost_reply_and_a_broken_stream_play_nothing_twice_and_miss_nothing(ada):
    def lose_reply(route):
        route.fetch()
        route.abort()

    ada.page.route("**/v1/games/*/stream*", lambda route: route.abort())
    game = ada.sit_down(practice=ORDINARY)
    ada.page.route("**/moves", lose_reply, times=1)
    ada.play("Draw from stock")
    ada.play("Discard", "KD")
    expect(ada.page.get_by_role("alert")).to_be_empty()

    ada.page.unroute("**/v1/games/*/stream*")
    expect(ada.prompt).to_have_text("Your turn. Draw a card.")
    expect(ada.history.get_by_role("listitem")).to_have_count(5)
    assert ada.api.get(game)["seats"][0]["cards"] == 10
    ada.ignore_failed_requests()


def test_a_token_that_the_server_does_not_know_leads_back_to_the_name(ada):
    ada.api.token = ada.api.post("/v1/players/me/token")["token"]
    ada.api.get("/v1/players/me")

    ada.open("/")
    expect(ada.page.get_by_label("Your name")).to_be_visible()
    ada.open("/games/aaaaaaaaaaaaaaaa")
    expect(ada.page.get_by_role("heading")).to_have_text("No such game")
    ada.ignore_failed_requests()


def test_a_move_made_while_the_page_loads_is_not_missed(ada):
    game = ada.api.create(practice=ORDINARY)

    def draw_first(route):
        ada.api.move(game, {"type": "draw", "source": "stock"})
        route.continue_()

    ada.page.route("**/v1/games/*/events*", draw_first, times=1)
    ada.open(game)
    expect(ada.card("KH")).to_be_enabled()


def test_a_move_that_another_device_has_overtaken_is_refused_in_plain_words(ada):
    ada.page.route("**/v1/games/*/stream*", lambda route: route.abort())
    game = ada.sit_down(practice=ORDINARY)
    expect(ada.prompt).to_have_text("Your turn. Draw a card.")
    ada.api.move(game, {"type": "draw", "source": "discard"})
    ada.play("Draw from stock")

    expect(ada.page.get_by_role("alert")).to_contain_text("The game moved on")
    ada.play("Meld", "9C 9D 9S")
    ada.ignore_failed_requests()
