import re

from playwright.sync_api import expect

from tests.server import eventually
from tests.thrown_games import throw


def test_a_name_leads_to_a_profile_with_results_and_totals_by_opponent(ada, north, store):
    games = [
        north.create(seats=["me", "bot:random"], listed=False),
        north.create(seats=["me", "open"], rules={"target_score": 1}),
        north.create(seats=["me", "bot:greedy"]),
    ]
    ada.api.post(f"{games[1]}/join")
    for count, game in enumerate(games, 1):
        throw(store, game)
        eventually(lambda count=count: north.get("/v1/players/me")["games"] == count)

    ada.open(games[1])
    ada.region("Result").get_by_role("link", name="north").click()
    listed = ada.region("Games").get_by_role("link")
    expect(listed).to_have_count(2)
    scores = [seat["score"] for seat in north.get(games[1])["seats"]]
    expect(listed.last).to_contain_text(f"north won, {scores[0]} to {scores[1]}")
    for opponent, names, total in [
        ("Me", "north and Ada", "north won 1 and you 0."),
        ("Greedy bot", "north and Greedy", "north won 1 and Greedy bot 0."),
    ]:
        ada.page.get_by_label("Against").select_option(label=opponent)
        expect(listed).to_contain_text([names])
        expect(listed).to_have_count(1)
        expect(ada.region("Games")).to_contain_text(total)


def test_a_profile_says_that_the_archive_is_away_and_shows_the_rest(ada, north):
    north.create(seats=["me", "bot:greedy"])
    needs_the_archive = re.compile(r"/v1/games\?(?!.*status=(active|open))")
    ada.page.route(needs_the_archive, lambda route: route.fulfill(status=503, json={}))

    ada.open(f"/players/{north.id}")

    games = ada.region("Games")
    expect(games).to_contain_text("Earlier games cannot be shown just now.")
    expect(games.get_by_role("listitem")).to_have_count(1)
    ada.page.get_by_label("Against").select_option(label="Random bot")
    expect(games.get_by_role("listitem")).to_have_count(0)
    ada.page.unroute(needs_the_archive)
    ada.page.get_by_label("Against").select_option(label="Anybody")
    expect(games.get_by_role("listitem")).to_have_count(1)
    expect(games).not_to_contain_text("cannot be shown")
    ada.ignore_failed_requests()
