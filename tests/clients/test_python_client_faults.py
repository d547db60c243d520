"""`rommi.client` behind a proxy that cuts, refuses and falls silent."""

import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from rommi.cli.main import rommi
from rommi.client import ApiError, Client, UnexpectedReply, Unreachable, retries
from rommi.domain.bots import BOTS
from tests.clients.cutting_proxy import (
    CUTS,
    INTERNAL_ERROR,
    CuttingProxy,
    ScriptedProxy,
    canned_reply,
)
from tests.clients.moves_made import moves_made
from tests.server import free_port


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The client's pauses, which take no time and move a clock of their own."""
    taken = []
    clock = SimpleNamespace(sleep=taken.append, monotonic=lambda: sum(taken))
    monkeypatch.setattr(retries, "time", clock)
    return taken


@pytest.fixture
def proxy(server):
    with ScriptedProxy(server.port) as scripted:
        yield scripted


@pytest.fixture
def client(proxy, north):
    with Client(proxy.url, north.token) as connected:
        connected.get_me()
        yield connected


def finished_game(player):
    path = player.create(practice={"dealer": 1})
    player.move(path, {"type": "resign"})
    return player.wait_for_end(path)["id"]


def test_cut_connections_lose_nothing_and_double_nothing(server, north):
    chosen = []

    def choose(game, events):
        chosen.append(BOTS["greedy"].choose(game, events))
        return chosen[-1]

    with (
        ThreadPoolExecutor() as pool,
        CuttingProxy(server.port, seed=1, share=0.4) as requests,
        CuttingProxy(server.port, seed=1, share=1, longest_part=1500) as streams,
        Client(requests.url, north.token, retry_seconds=1e9) as player,
        Client(streams.url, north.token, retry_seconds=1e9) as watcher,
    ):
        game = player.create_game(seats=["me", "bot:greedy"], rules={"deals": 3, "max_turns": 12})
        streamed = pool.submit(list, watcher.stream_game(game["id"]))
        player.play(game["id"], choose)
        log = north.events(f"/v1/games/{game['id']}")
        assert streamed.result() == log

    assert moves_made(log, seat=0) == chosen
    assert len(north.all_items("/v1/games", player="me")) == 1
    assert set(requests.cuts) == set(streams.cuts) == set(CUTS)


def test_a_lobby_request_whose_reply_is_lost_counts_as_done(proxy, client, north, south):
    def losing_its_reply(action, game_id):
        proxy.fail(f"/{action}", "before_reply", times=1)
        return getattr(client, f"{action}_game")(game_id)

    def table(host, seats):
        return host.create(seats, auto_start=False).split("/")[-1]

    theirs, mine = table(south, ["me", "open"]), table(north, ["me", "bot:greedy"])
    assert losing_its_reply("join", theirs)["you"] == 1
    assert client.list_events(theirs)[-1]["entropy"] == client.contributions[theirs].entropy
    assert losing_its_reply("leave", theirs)["you"] is None
    assert losing_its_reply("start", mine)["status"] == "active"
    assert losing_its_reply("abort", mine)["end_reason"] == "aborted"
    invitation = table(south, ["me", f"player:{north.id}"])
    assert losing_its_reply("decline", invitation)["seats"][1]["declined"]

    proxy.fail("/start", "before_reply", times=1)
    game = client.create_game(seats=["me", "open"])
    south.post(f"/v1/games/{game['id']}/join")
    (started,) = (each for each in client.list_events(game["id"]) if each["type"] == "game_started")
    assert client.contributions[game["id"]].entropy in started["entropy"]


def test_a_real_refusal_is_not_taken_for_a_repeat(proxy, client, south):
    own = client.create_game(seats=["me", "open"], listed=False)["id"]
    with pytest.raises(ApiError, match="already_seated"):
        client.join_game(own)
    proxy.fail("/join", "before_reply", times=1)
    with pytest.raises(ApiError, match="game_full"):
        client.join_game(south.create().split("/")[-1])


def test_a_stream_that_falls_silent_is_resumed(proxy, north):
    game = finished_game(north)
    proxy.fail("/stream", "silence", times=1, after_bytes=1400)
    with Client(proxy.url, north.token, timeout=2) as client:
        log = client.list_events(game)
        assert list(client.stream_game(game)) == log
        assert proxy.count("/stream") == 2
        assert list(client.stream_game(game, after=len(log))) == []


def test_records_are_resumed(proxy, client, north):
    records = [client.get_record(finished_game(north)) for _ in range(4)]
    proxy.fail("/records", "in_reply", times=2, after_bytes=2.8 * len(json.dumps(records[0])))
    assert list(client.list_records(player=north.id)) == records
    assert proxy.count("/records.*since=") == 2


def test_a_500_is_tried_again_and_given_up_if_it_lasts(proxy, client):
    proxy.fail("/bots", INTERNAL_ERROR, times=2)
    assert client.list_bots()
    proxy.fail("/keys", INTERNAL_ERROR)
    with pytest.raises(ApiError, match="internal_error"):
        client.list_keys()
    assert proxy.count("/keys") == 8


@pytest.mark.parametrize(
    ("fault", "error"), [("before_reply", Unreachable), (canned_reply(502, "<html>"), ApiError)]
)
def test_an_outage_is_waited_out_for_retry_seconds(proxy, client, pauses, fault, error):
    proxy.fail("/bots", fault, times=15)
    assert client.list_bots()
    pauses.clear()
    proxy.fail("/keys", fault)
    with pytest.raises(error):
        client.list_keys()
    assert 110 < sum(pauses) < 125


def test_retry_after_is_obeyed_except_at_the_limit_on_games(proxy, client, pauses):
    def refusal(limit):
        problem = {"code": "rate_limited", "detail": "Too many.", "limit": limit}
        return canned_reply(429, problem, "Retry-After: 7")

    proxy.fail("/bots", refusal("requests"), times=1)
    proxy.fail("POST /v1/games", refusal("games"))
    assert client.list_bots()
    with pytest.raises(ApiError, match="rate_limited"):
        client.create_game(seats=["me", "open"])
    assert [7 <= pause <= 8.75 for pause in pauses] == [True]


def test_proxies_come_from_the_environment(server, proxy, monkeypatch):
    address = f"127.0.0.1:{server.port}"
    for name in ("http_proxy", "https_proxy"):
        monkeypatch.setenv(name, proxy.url)
    monkeypatch.setenv("no_proxy", "")
    with Client(f"http://{address}") as client:
        assert client.list_bots()

    proxy.fail("CONNECT", canned_reply(403, ""))
    with pytest.raises(Unreachable, match="403"):
        Client.sign_up(f"https://{address}", "me")
    assert proxy.requests == [f"GET http://{address}/v1/bots", f"CONNECT {address}"]

    monkeypatch.setenv("http_proxy", f"ftp://{address}")
    with pytest.raises(Unreachable, match="the proxy in the environment is unusable"):
        Client(address)


def test_verify_follows_a_redirect_waits_out_a_503_and_reports_a_cut(proxy, north):
    record = f"/v1/games/{finished_game(north)}/record"
    proxy.fail("/moved", canned_reply(302, "", f"Location: {record}"))
    proxy.fail("/record", canned_reply(503, "<html>"), times=1)
    assert CliRunner().invoke(rommi, ["verify", f"{proxy.url}/moved"]).exit_code == 0

    proxy.fail("/record", "in_reply", after_bytes=900)
    result = CliRunner().invoke(rommi, ["verify", proxy.url + record])
    assert (result.exit_code, "It is cut off" in result.stderr) == (2, True)


def test_a_dead_proxy_is_named_without_its_password(server, monkeypatch):
    address = f"127.0.0.1:{free_port()}"
    monkeypatch.setenv("http_proxy", f"http://ada:secret@{address}")
    monkeypatch.setenv("no_proxy", "")
    with Client(server.url) as client, pytest.raises(Unreachable) as failure:
        client.list_variants()
    assert str(failure.value).endswith(f"through the proxy {address} that HTTP_PROXY names")


def test_a_redirect_names_the_new_address(proxy, client):
    secure = proxy.url.replace("http:", "https:")
    proxy.fail("/me", canned_reply(308, "", f"Location: {secure}/v1/players/me"))
    with pytest.raises(UnexpectedReply, match=f"redirects to {secure} "):
        client.get_me()


def test_a_lost_reply_spends_no_device_code(proxy, client, north):
    proxy.fail("/v1/tokens", "before_reply", times=1)
    with Client(proxy.url) as phone:
        phone.redeem_device_code(client.create_device_code()["code"], "phone")
        assert [each["label"] for each in phone.list_tokens()] == ["Sign-up", "phone"]
