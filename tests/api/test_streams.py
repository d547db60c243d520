import threading
import time
from contextlib import ExitStack
from itertools import islice

from rommi.domain.store import keys
from tests.api.tables import DRAW, discard, id_of, idle_turn, resigned, seated
from tests.server import eventually

PLAYER_STREAM = "/v1/players/me/stream"


def told(stream):
    notice = next(stream)
    return notice["type"], notice["game"]


def test_a_stream_has_the_events_of_the_list_and_closes_after_the_end(north, spectator):
    path = north.create(["bot:greedy", "bot:random"], rules={"deals": 4}, auto_start=False)
    with spectator.stream(f"{path}/stream") as stream:
        north.post(f"{path}/start")

        events = list(stream)

    assert events == spectator.events(path)
    assert (events[-1]["type"], stream.last_id) == ("game_ended", str(len(events)))


def test_a_stream_resumes_with_no_gap_and_no_repeat(north, south):
    path = seated([north, south])
    version = resigned(south, path)["version"]

    with north.stream(f"{path}/stream?after=1", {"Last-Event-ID": "3"}) as stream:
        assert list(stream) == north.events(path)[3:]
    with north.stream(f"{path}/stream?after=2&seat=all") as stream:
        assert list(stream) == north.events(path, seat="all")[2:]
    past_the_end = north.request("GET", f"{path}/stream", headers={"Last-Event-ID": str(version)})
    assert past_the_end.status == 204


def test_a_stream_that_starts_beyond_the_log_still_closes_with_the_game(north, south):
    path = seated([north, south])
    with north.stream(f"{path}/stream?after=1000") as stream:
        resigned(south, path)

        assert list(stream) == []


def test_a_stream_shows_the_hand_of_the_seat_that_its_player_ends_up_in(server, north, south):
    path = north.create(["me", "open", "open"])
    east, west = server.player("east"), server.player("west")
    east.post(f"{path}/join")
    with east.stream(f"{path}/stream") as leaver, south.stream(f"{path}/stream") as latecomer:
        east.post(f"{path}/leave")
        south.post(f"{path}/join")
        west.post(f"{path}/join")

        seen = [
            next(event for event in stream if event["type"] == "deal_started")
            for stream in (leaver, latecomer)
        ]

    assert "hand" not in seen[0]
    assert seen[1]["hand"] == south.get(path)["deal"]["hand"]


def test_an_idle_stream_has_a_heartbeat(north):
    with north.stream(f"{north.create(['me', 'open'])}/stream?after=2") as stream:
        lines = list(islice(stream.response, 4))

    assert lines == [b": heartbeat\n", b"\n"] * 2


def test_idle_streams_hold_no_redis_connections(north, store):
    def connections():
        return store.connection.client.info("clients")["connected_clients"]

    path, before = north.create(["me", "open"]), connections()
    with ExitStack() as stack:
        for _ in range(60):
            next(stack.enter_context(north.stream(f"{path}/stream")))

        assert connections() - before < 20


def listeners(store, channel):
    return store.connection.client.pubsub_numsub(channel)[0][1]


def test_a_process_hears_a_game_only_while_it_has_a_stream_for_it(north, south, store):
    path = seated([north, south])
    channel = keys.game_channel(id_of(path))
    assert listeners(store, channel) == 0

    with south.stream(f"{path}/stream") as staying:
        next(staying)
        with north.stream(f"{path}/stream") as leaving:
            next(leaving)
            eventually(lambda: listeners(store, keys.token_channel(north.id)))
        eventually(lambda: not listeners(store, keys.token_channel(north.id)))
        assert listeners(store, channel) == 1

    eventually(lambda: not listeners(store, channel))


def test_a_stream_outlives_the_loss_of_the_subscription(north, south, store):
    path = seated([north, south])
    with south.stream(f"{path}/stream?after=4") as stream:
        assert next(stream)["type"] == "deal_started"
        eventually(lambda: listeners(store, keys.game_channel(id_of(path))))
        store.connection.client.client_kill_filter(_type="pubsub")

        north.move(path, DRAW)

        assert next(stream)["type"] == "card_drawn"


def test_a_long_poll_is_answered_by_the_next_event(north, south):
    path = seated([north, south])
    version = north.get(path)["version"]
    mover = threading.Timer(0.2, north.move, [path, DRAW])
    mover.start()

    page = south.get(f"{path}/events", after=version, wait=30)

    mover.join()
    assert [event["seq"] for event in page["items"]] == [version + 1]


def test_a_long_poll_with_no_event_is_held_and_then_empty(north):
    path, started = north.create(["me", "open"]), time.monotonic()

    assert north.get(f"{path}/events", after=2, wait=0.3) == {"items": [], "next": None}
    assert time.monotonic() - started >= 0.3


def test_a_players_stream_tells_the_life_of_a_game(north, south):
    with south.stream(PLAYER_STREAM) as stream:
        stream.response.readline()
        path = north.create(["me", f"player:{south.id}"], practice={"dealer": 1})
        game = id_of(path)
        assert told(stream) == ("invited", game)
        south.post(f"{path}/join")
        assert told(stream) == ("started", game)
        for _ in range(2):
            idle_turn(north, path)
            assert told(stream) == ("your_turn", game)
            drawn = south.move(path, DRAW)["events"][0]["card"]
            south.move(path, discard(drawn))
        resigned(north, path)
        assert told(stream) == ("ended", game)


def test_on_connecting_a_player_hears_what_waits_for_them(north, south):
    waiting, _theirs = seated([south, north]), seated([north, south])
    invitation = north.create(["me", f"player:{south.id}"])

    with south.stream(PLAYER_STREAM) as stream:
        first = {told(stream), told(stream)}
        later = north.create(["me", f"player:{south.id}"])

        assert first == {("your_turn", id_of(waiting)), ("invited", id_of(invitation))}
        assert told(stream) == ("invited", id_of(later))
