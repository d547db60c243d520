"""Webhooks from end to end: a server, its workers, and receivers on loopback."""

from itertools import islice

import pytest

from rommi.client import ApiError, Client
from tests.api.tables import RESIGN, id_of, idle_turn, seated
from tests.receiver import WEBHOOK, Receiver
from tests.server import Server, eventually
from tests.tournaments import set_up


@pytest.fixture(scope="module")
def receiver():
    with Receiver() as running:
        yield running


@pytest.fixture(scope="module")
def unlisted():
    with Receiver() as running:
        yield running
    assert running.calls == []


@pytest.fixture(scope="module")
def hooked(tmp_path_factory, receiver, unlisted):
    """A server with webhooks on, and a proxy in its environment that it must not use."""
    running = Server(tmp_path_factory.mktemp("server"), WEBHOOK_HOSTS=receiver.host)
    running.command[:0] = ["env", "-u", "no_proxy", "-u", "NO_PROXY", f"http_proxy={unlisted.url}"]
    try:
        yield running.start()
    finally:
        running.kill()
    assert [line for line in running.log_lines() if line["level"] == "error"] == []
    assert "whsec_" not in running.log.read_text()


def types(notices):
    return [each["type"] for each in notices]


def invite(host, guest):
    return host.create(["me", f"player:{guest.id}"])


def settled(player, **wanted):
    return eventually(lambda: (w := player.get(WEBHOOK)).items() >= wanted.items() and w)


def test_the_process_for_webhooks_starts_with_the_first_notice(hooked, receiver):
    north = hooked.player()
    north.play_out(north.create(rules={"deals": 1, "max_turns": 4}))
    assert hooked.children("worker_children webhooks") == []

    receiver.subscribe(north)
    north.create()

    assert receiver.notices(north, 1)
    assert len(hooked.children("worker_children webhooks")) == 1


def test_two_accounts_at_one_url_each_get_the_notices_of_their_stream(hooked, receiver):
    north, south = hooked.player(), hooked.player("south")
    assert receiver.subscribe(north) != receiver.subscribe(south)

    with south.stream("/v1/players/me/stream") as stream:
        stream.response.readline()
        path = invite(north, south)
        streamed = [next(stream)]
        south.post(f"{path}/decline")
        streamed += islice(stream, 1)
        path = seated([north, south])
        streamed += islice(stream, 1)
        idle_turn(north, path)
        streamed += islice(stream, 1)
        south.move(path, RESIGN)
        streamed += islice(stream, 1)

    sent = receiver.notices(south, 5)
    assert types(sent) == ["invited", "ended", "started", "your_turn", "ended"]
    assert [{name: each[name] for name in streamed[0]} for each in sent] == streamed
    told = types(receiver.notices(north, 5))
    assert told == ["declined", "ended", "started", "your_turn", "ended"]
    ids = [call.headers["webhook-id"] for call in receiver.calls]
    assert len(set(ids)) == len(ids)


def test_a_notice_is_repeated_under_its_id_and_no_redirect_is_followed(hooked, receiver, unlisted):
    north, south = hooked.player(), hooked.player("south")
    moved = f"HTTP/1.1 307 Moved\r\nLocation: {unlisted.url}\r\n\r\n".encode()
    receiver.answers["/moved?a=1"] = [lambda stream: stream.write(moved)]
    receiver.subscribe(south, "/moved?a=1")

    games = [id_of(invite(north, south)) for _ in range(2)]

    failing = settled(south, failures=1, waiting=2, delivered_at=None)
    assert (failing["error"], bool(failing["next_attempt_at"])) == ("The answer was 307.", True)
    assert [each["game"] for each in receiver.notices(south, 3)] == [games[0], *games]
    first, again, _ = receiver.calls_for(south)
    assert (first.headers["webhook-id"], first.body) == (again.headers["webhook-id"], again.body)
    assert settled(south, failures=0, waiting=0, error=None, next_attempt_at=None)["delivered_at"]
    assert unlisted.calls == []


def test_410_switches_a_webhook_off_until_it_is_set_again(hooked, receiver):
    north, south = hooked.player(), hooked.player("south")
    receiver.answers["/gone"] = [410]
    receiver.subscribe(south, "/gone")
    receiver.subscribe(north)
    invite(north, south)
    settled(south, enabled=False, waiting=0, error="The answer was 410.")

    seated([south, north])
    receiver.notices(north, 1)
    secret = receiver.subscribe(south, "/gone")
    path = invite(north, south)

    settled(south, enabled=True, waiting=0)
    _, last = eventually(lambda: len(calls := receiver.calls_for(south)) > 1 and calls)
    assert last.verified(secret)["game"] == id_of(path)


def test_slow_receivers_hold_up_no_game_and_no_other_account(hooked, receiver):
    north, slow = hooked.player(), [hooked.player("slow") for _ in range(20)]
    receiver.answers["/slow"] = [receiver.hang] * 1000
    receiver.subscribe(north)
    for player in slow:
        receiver.subscribe(player, "/slow")
        invite(north, player)
    eventually(lambda: all(map(receiver.calls_for, slow)))  # One by one, they would take 300 s.

    path = slow[-1].create(["me", "bot:greedy", f"player:{north.id}"])
    north.post(f"{path}/join")

    assert types(receiver.notices(north, 2))[:2] == ["invited", "started"]
    assert slow[-1].get(WEBHOOK)["delivered_at"] is None


def test_the_python_client_sets_reads_and_removes_a_webhook(hooked, receiver):
    with Client.sign_up(hooked.url, "north") as client:
        assert client.get_server()["webhooks"] is True
        secret = client.set_webhook(f" {receiver.url.upper()}/Path\n")
        shown = client.get_webhook()
        client.delete_webhook()
        with pytest.raises(ApiError, match="no webhook"):
            client.get_webhook()

    assert secret.startswith("whsec_") and secret not in str(shown)
    assert shown["url"] == f"{receiver.url.upper()}/Path"


def test_a_url_that_may_not_be_called_is_refused_and_changes_nothing(hooked, receiver, unlisted):
    north = hooked.player()
    receiver.subscribe(north)
    odd = None, 1, "", [[]], "\0" * 101, f"{receiver.url}/{'a' * 2000}", f"{receiver.url}/a\r\nb: c"

    for url in (unlisted.url, f"{receiver.url}@{unlisted.host}", *odd):
        reply = north.request("PUT", WEBHOOK, {"url": url})
        assert (reply.status, reply.json["field"]) == (422, "url"), url

    north.create()
    assert receiver.notices(north, 1)
    assert unlisted.calls == []


def test_webhooks_are_off_by_default_and_then_cost_no_write(server, store, north, receiver):
    reply = north.request("PUT", WEBHOOK, {"url": receiver.url})
    north.play_out(north.create(rules={"deals": 1, "max_turns": 4}))

    assert (reply.code, "ROMMI_WEBHOOK_HOSTS" in reply.json["detail"]) == ("forbidden", True)
    assert north.get("/v1/server")["webhooks"] is False
    assert store.outbox.oldest(1) == []
    assert server.children("worker_children webhooks") == []


def test_a_tournaments_pairing_is_announced(hooked, receiver):
    north, south = hooked.player(), hooked.player()
    receiver.subscribe(south)
    north.post(f"{(path := set_up(north, [north, south]))}/start")

    (notice,) = receiver.notices(south, 1)
    assert notice["type"] == "invited"
    assert south.get(f"/v1/games/{notice['game']}")["tournament"]["id"] == id_of(path)
