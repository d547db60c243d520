import pytest

from rommi.domain.store import keys
from tests.api.tables import DRAW, seated
from tests.client import Client


def test_a_token_names_its_player(north, spectator):
    profile = north.get("/v1/players/me")

    assert (profile["id"], profile["name"], profile["games"]) == (north.id, "north", 0)
    assert spectator.get(f"/v1/players/{north.id}") == profile


def test_a_token_is_stored_only_as_a_hash(north, store):
    stored = store.connection.call("HGETALL", keys.player(north.id))

    assert b"token" in stored
    assert north.token.rpartition("_")[2] not in str(stored)


@pytest.mark.parametrize(
    "name", ["Åsa", "李雷", "مريم", "می\u200cخواهم", "👩\u200d💻", "<b>{x}</b> %s \"'", "n" * 64]
)
def test_a_name_may_be_in_any_script(server, name):
    assert server.player(name).get("/v1/players/me")["name"] == name


@pytest.mark.parametrize(
    "name",
    [
        "",
        "  ",
        "\u200b",
        "\u3164",
        "\u2800",
        "\u0301",
        "a\nb",
        "a\0",
        "\x1b[31m",
        "a\x85",
        "a\u202eb",
        "n" * 65,
        5,
        None,
    ],
)
def test_a_name_is_visible_text_without_control_characters(spectator, name):
    problem = spectator.post("/v1/players", {"name": name}, expect=422)

    assert (problem["code"], problem["field"]) == ("invalid_request", "name")


@pytest.mark.parametrize("header", ["Bearer nonsense", "Bearer ", "Basic bm9ydGg6", "rommi"])
def test_a_wrong_token_is_not_taken_for_a_spectator(spectator, header):
    reply = spectator.request("GET", "/v1/games", headers={"Authorization": header})

    assert reply.code == "unauthorized"
    assert reply.headers["WWW-Authenticate"] == 'Bearer error="invalid_token"'


def test_one_players_secret_does_not_open_anothers_account(north, south):
    mixed = Client(north.url, south.token.replace(south.id, north.id))

    assert mixed.request("GET", "/v1/players/me").code == "unauthorized"


def test_an_unknown_player_is_not_found(spectator):
    assert spectator.request("GET", f"/v1/players/{'a' * 16}").code == "not_found"


def test_the_old_token_works_until_the_new_one_is_used(north):
    lost = north.post("/v1/players/me/token")["token"]
    renewed = Client(north.url, north.post("/v1/players/me/token")["token"])
    assert north.get("/v1/players/me")["id"] == north.id

    assert renewed.get("/v1/players/me")["id"] == north.id

    assert north.request("GET", "/v1/players/me").code == "unauthorized"
    assert Client(north.url, lost).request("GET", "/v1/players/me").code == "unauthorized"


def test_replacing_a_token_closes_its_streams_before_they_show_another_card(north, south):
    path = seated([north, south])
    version = north.get(path)["version"]
    renewed = Client(north.url, north.post("/v1/players/me/token")["token"])
    with (
        north.stream(f"{path}/stream?after={version}") as game_stream,
        north.stream("/v1/players/me/stream") as player_stream,
    ):
        assert next(player_stream)["type"] == "your_turn"

        renewed.move(path, DRAW)

        assert list(game_stream) == list(player_stream) == []
