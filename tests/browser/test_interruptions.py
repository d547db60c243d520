from playwright.sync_api import expect

from tests.browser.packs import ALL_HEARTS, ONE_TURN, ORDINARY
from tests.browser.staging import restart_clock
from tests.browser.window import link_to
from tests.server import eventually

# Streams connect and stay open, but nothing comes through them.
SILENCE_STREAMS = """
    const realFetch = fetch;
    window.fetch = async (url, options) => {
        const response = await realFetch(url, options);
        if (!url.includes("/stream")) return response;
        window.streamIsOpen = true;
        return new Response(response.body.pipeThrough(new TransformStream({ transform() {} })));
    };
"""

# A new game is refused with a long Retry-After. `endPause` ends that pause, lets the page act on
# it, and gives the number of attempts.
HOLD_RETRIES = """
    const [realFetch, realSetTimeout] = [fetch, setTimeout];
    let attempts = 0, wake;
    window.fetch = async (url, options) => {
        if (url !== "/v1/games" || options.method !== "POST") return realFetch(url, options);
        attempts++;
        return new Response("{}", { status: 503, headers: { "Retry-After": "777" } });
    };
    window.setTimeout = (then, ms) => (ms === 777_000 ? (wake = then) : realSetTimeout(then, ms));
    window.endPause = async () => {
        wake();
        await new Promise((resolve) => realSetTimeout(resolve));
        return attempts;
    };
"""


def fail_with(status):
    return lambda route: route.fulfill(status=status, json={"code": "internal_error"})


def game_against(window, other, **plan):
    """A game in which `other`, an API client, moves first."""
    game = window.api.create(seats=["open", "me"], practice=ORDINARY, **plan)
    other.post(f"{game}/join")
    return game


def play_a_turn(player, game):
    player.move(game, {"type": "draw", "source": "stock"})
    player.move(game, {"type": "discard", "card": "KD"})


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
    ada.expect_draw()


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
    ada.expect_draw()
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
    ada.expect_draw()
    expect(notice).to_be_hidden()
    ada.ignore_failed_requests()


def test_a_move_sent_during_an_outage_that_outlasts_the_clock_is_played(ada, server, store):
    game = ada.sit_down(rules={"turn_seconds": 600}, practice=ORDINARY)
    ada.page.route("**/moves", fail_with(503))
    ada.button("Draw from stock").click()
    expect(ada.page.get_by_text("The server has a problem")).to_be_visible()

    restart_clock(server, store, game)
    ada.page.unroute("**/moves")
    expect(ada.card("KH")).to_be_visible()
    expect(ada.toast).to_be_empty()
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
    expect(ada.toast).to_be_empty()

    ada.expect_draw()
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
    expect(ada.card("KH")).to_be_visible()


def test_the_history_skips_an_event_of_a_type_that_the_page_does_not_know(ada, north):
    def from_a_newer_server(route):
        reply = route.fetch()
        route.fulfill(response=reply, body=reply.text().replace("card_drawn", "card_conjured"))

    game = game_against(ada, north)
    play_a_turn(north, game)
    ada.page.route("**/v1/games/*/events*", from_a_newer_server)
    ada.open(game)

    lines = ada.history.get_by_role("listitem")
    expect(lines).to_contain_text(["north discarded", "Deal 1"])
    expect(lines).to_have_count(2)
    ada.expect_draw()


def test_a_move_that_another_device_has_overtaken_is_refused_in_plain_words(ada):
    ada.tamper(SILENCE_STREAMS)
    game = ada.sit_down(practice=ORDINARY)
    ada.expect_draw()
    ada.api.move(game, {"type": "draw", "source": "discard"})
    ada.play("Draw from stock")

    expect(ada.toast).to_contain_text("The game moved on")
    ada.play("Meld", "9C 9D 9S")
    ada.ignore_failed_requests()


def test_server_errors_on_reconnecting_are_retried(ada, north):
    game = game_against(ada, north)
    streams = []
    ada.page.route("**/stream*", lambda route: streams.append(route), times=1)
    ada.open(game)
    expect(ada.prompt).to_contain_text("Waiting for north")
    eventually(lambda: ada.page.title() and streams)  # Routes are handled only during a call.

    ada.page.route("**/v1/**", fail_with(500))
    streams[0].abort()
    expect(ada.page.get_by_text("The server has a problem")).to_be_visible()
    play_a_turn(north, game)
    with ada.page.expect_response(lambda reply: "/stream" in reply.url and reply.ok):
        ada.page.unroute("**/v1/**")

    ada.expect_draw()
    ada.page.route("**/moves", fail_with(500), times=1)
    ada.play("Draw from stock")
    expect(ada.page.get_by_text("The server has a problem")).to_be_hidden()
    ada.ignore_failed_requests()


def test_a_silent_stream_is_noticed_in_a_quarter_of_the_turns_time(new_window, north):
    ada = new_window("Ada", locale="en-GB")  # A window of its own, because its clock stays fake.
    ada.page.clock.install(time=0)
    ada.page.clock.pause_at(3600)
    ada.tamper(SILENCE_STREAMS)
    game = game_against(ada, north, rules={"turn_seconds": 120})
    ada.open(game)
    eventually(lambda: ada.page.evaluate("window.streamIsOpen"))
    play_a_turn(north, game)

    ada.page.clock.fast_forward(29_000)
    expect(ada.prompt).to_contain_text("Waiting for north")
    ada.page.clock.fast_forward(1000)
    eventually(lambda: ada.page.clock.run_for(1) or ada.page.title() == "Your turn · Rommi")
    ada.expect_draw()


def test_seven_tabs_work_together_and_each_shows_the_turn_in_its_title(ada, north):
    game = game_against(ada, north)
    *tabs, lobby = [ada.page] + [ada.context.new_page() for _ in range(6)]
    for tab in tabs:
        tab.goto(link_to(game))
        expect(tab).to_have_title("Basic Rummy · Rommi")
    lobby.goto("/")

    play_a_turn(north, game)
    for tab in [*tabs, lobby]:
        expect(tab).to_have_title("Your turn · Rommi")
    tabs[0].get_by_role("button", name="Draw from stock").click()
    expect(tabs[-1].get_by_role("log")).to_contain_text("Ada drew")


def test_a_click_that_the_server_never_answered_is_dropped_with_its_page(ada):
    ada.open("/")
    ada.tamper(HOLD_RETRIES)
    ada.button("Play a bot").click()
    expect(ada.page.get_by_text("The server has a problem")).to_be_visible()
    ada.open("/new")
    expect(ada.page.get_by_text("The server has a problem")).to_be_hidden()

    assert ada.page.evaluate("endPause()") == 1


def test_live_games_are_listed_while_the_archive_is_away(ada):
    ada.api.create(["me", "open"])
    ada.page.route("**/v1/games?*status=finished*", fail_with(503))

    ada.open("/")

    expect(ada.region("My games").get_by_role("listitem")).to_have_count(1)
    expect(ada.region("My games")).to_contain_text("Earlier games cannot be shown just now.")
    ada.leave_page()
    ada.ignore_failed_requests()
