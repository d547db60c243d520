"""Finding players by name, and telling namesakes apart."""

import pytest

from rommi.domain.services.maintenance.admin import accounts_in
from rommi.domain.store import keys
from tests.api.tables import seated
from tests.fixtures.stopped import succeeds

ME = "/v1/players/me"
CYRILLIC_ADA = "\u0410d\u0430"
NAMES = ["Ada", CYRILLIC_ADA, "Zoë Ann", "Łukasz", "Ian", "Mia", "Arnold", "Вера", "南风", "[*\\%"]


def found(location, name, **query):
    return [each["name"] for each in location.client().all_items("/v1/players", name=name, **query)]


def test_a_search_ignores_case_accents_and_look_alike_letters(stopped):
    for name in NAMES:
        stopped.player(name)
    searches = {
        "aD": {"Ada", CYRILLIC_ADA},
        CYRILLIC_ADA: {"Ada", CYRILLIC_ADA},
        " ZOE a": {"Zoë Ann"},
        "Z0é": {"Zoë Ann"},
        "luk": {"Łukasz"},
        "IAN": {"Ian"},
        "lan": {"Ian"},
        "rni": {"Mia"},
        "r": set(),
        "ar": {"Arnold"},
        "вЕр": {"Вера"},
        "南": {"南风"},
        "[*": {"[*\\%"},
        "*": set(),
        "ann": set(),
    }

    assert {typed: set(found(stopped, typed)) for typed in searches} == searches


@pytest.mark.parametrize("limit", [1, 3, 1000])
def test_pages_give_every_player_once(stopped, limit):
    names = ["Ian", "ian", "lan", "Irn", "Ian", "Iris"] * 2
    ids = [stopped.player(name).id for name in names]

    items = stopped.client().all_items("/v1/players", name="I", limit=limit)

    assert sorted(each["id"] for each in items) == sorted(ids)


def test_a_tag_finds_one_of_equal_names(stopped):
    ada, _ = stopped.player("Ada"), stopped.player("Ada")
    tag = ada.get(ME)["tag"]

    (item,) = ada.all_items("/v1/players", name="ada", tag=tag.upper())

    assert (item["id"], item["tag"]) == (ada.id, ada.id[:6])


@pytest.mark.parametrize(
    "query", ["", "name=", f"name={'a' * 65}", "name=a%00", "name=a&cursor=x", "name=a&tag=%23"]
)
def test_a_bad_search_is_refused(spectator, query):
    assert spectator.request("GET", f"/v1/players?{query}").code == "invalid_request"


def test_the_index_follows_renames_bans_and_deletions(stopped):
    ada, accounts = stopped.player("Ada"), accounts_in(stopped.store)
    player = stopped.store.players.profile(ada.id).player

    ada.request("PATCH", ME, {"name": "Ida"})
    assert (found(stopped, "ada"), found(stopped, "ida")) == ([], ["Ida"])
    accounts.ban(player)
    stopped.store.players.update(ada.id, name="Eve")
    assert stopped.contents("*:names") == {}
    accounts.unban(player)
    assert (found(stopped, "ida"), found(stopped, "eve")) == ([], ["Eve"])
    ada.request("DELETE", ME)
    assert stopped.contents("*:names", "*:search_keys") == {}


def test_a_rebuild_indexes_the_players_of_an_earlier_release_and_drops_stale_entries(stopped):
    ada = stopped.player("Ada")
    whole = stopped.contents("*:names")
    stopped.delete("*:names", "*:search_keys", keys.INDEX_VERSION)
    stopped.redis.zadd(keys.names(keys.partition_of(ada.id)), {f"eve {ada.id}": 0, "junk": 0})
    assert (found(stopped, "eve"), stopped.store.data_version.needs_rebuild()) == ([], True)

    succeeds("rebuild", "--data", stopped.data)

    assert (found(stopped, "ada"), stopped.contents("*:names")) == (["Ada"], whole)


def test_a_game_and_a_leaderboard_tag_the_names_that_look_alike(stopped):
    ada, other, ben = players = [*map(stopped.player, ("Ada", CYRILLIC_ADA, "Ben"))]
    seats = ada.get(seated(players))["seats"]
    stopped.won(ada, ben), stopped.won(other, ben)
    board = ada.get("/v1/leaderboard")["items"]

    for rows in (seats, board):
        tags = {row["player"]["id"]: row["player"].get("tag") for row in rows}
        assert tags == {ada.id: ada.id[:6], other.id: other.id[:6], ben.id: None}
