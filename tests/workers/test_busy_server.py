"""One server with two API processes, a single worker, and more work than is good for it."""

import re
from contextlib import ExitStack, closing

import pytest

from rommi.domain.game.times import format_time
from rommi.domain.store import Store, codec, keys
from tests.deployment import metrics_of
from tests.server import Server, eventually

SHORT = {"deals": 1, "max_turns": 20}
MOVES = 'rommi_requests_total{method="POST",route="/v1/games/{game_id}/moves",status="200"}'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    running = Server(tmp_path_factory.mktemp("busy"), API_PROCESSES=2, LOG_LEVEL="debug")
    try:
        yield running.start()
    finally:
        running.kill()


def process_of(server, client):
    """Each request on a kept-alive connection goes to the same process."""
    request_id = client.request("GET", "/healthz").headers["X-Request-Id"]
    return next(line["pid"] for line in server.log_lines() if line.get("request") == request_id)


def one_at_each_process(server):
    found = {}

    def try_another():
        found.setdefault(process_of(server, player := server.player()), player)
        return len(found) == 2

    eventually(try_another)
    return list(found.values())


def test_each_api_process_reports_the_sums_of_both(server):
    players = one_at_each_process(server)
    before = metrics_of(players[0])

    with ExitStack() as streams:
        for player in players:
            path = player.create()
            next(streams.enter_context(player.stream(f"{path}/stream")))
            player.move(path, player.wait_for_turn(path)["legal_moves"][0])
        for now in map(metrics_of, players):
            assert now["rommi_open_streams"] == 2
            assert now[MOVES] - before.get(MOVES, 0) == 2
            assert now["rommi_move_seconds_count"] - before["rommi_move_seconds_count"] == 2
            assert "rommi_conflicts_total" in now
    eventually(lambda: metrics_of(players[0])["rommi_open_streams"] == 0)


def test_logs_name_requests_and_games_and_hold_no_secret(server):
    north = server.player()
    path = north.create(rules=SHORT)
    game_id, hand = path.rpartition("/")[2], north.wait_for_turn(path)["deal"]["hand"]
    refused = north.request("POST", f"{path}/moves", {"type": "meld", "cards": hand})
    north.request("GET", f"/v1/games/{north.token}?token={north.token}")
    north.request("GET", f"/{north.token}", headers={"X-Request-Id": north.token})
    north.play_out(path)
    seed = north.events(path)[-1]["seed"]
    eventually(lambda: "game_finished" in server.log.read_text())

    about_it = [line for line in server.log_lines() if line.get("game") == game_id]
    (line,) = (each for each in about_it if each.get("request") == refused.headers["X-Request-Id"])
    assert (line["status"], line["code"]) == (refused.status, refused.code)
    text = server.log.read_text()
    assert north.token[-48:] not in text and seed not in text
    assert re.findall(r"\b[2-9ATJQK][CDHS]\b", text) == []
    assert [line for line in text.splitlines() if line[0] != "{" and server.url not in line] == []


def test_a_game_whose_job_always_fails_shows_and_holds_up_no_other(server):
    north = server.player()
    game_id = north.create(["me", "open"]).rpartition("/")[2]
    with closing(Store(server.redis_url)) as store:
        from_the_future = codec.pack([codec.FORMAT + 1, 1, 0])
        seq = store.log.version(game_id) + 1
        store.connection.call("XADD", keys.log(game_id), f"{seq}-0", "e", from_the_future, "m", "")
        store.connection.call("ZADD", keys.due(keys.partition_of(game_id), "people"), 1, game_id)

    eventually(lambda: metrics_of(north)["rommi_failing_games"] == 1)

    assert north.play_out(north.create(rules=SHORT))["status"] == "finished"
    assert metrics_of(north)["rommi_oldest_due_game_seconds"] > 3600
    failure = next(line for line in server.log_lines() if line["event"] == "job_failed")
    assert (failure["game"], failure["error"]) == (game_id, "UnknownFormat")


def test_a_person_is_answered_before_the_tables_of_bots_have_had_a_round(server):
    north = server.player()
    path = north.create()
    north.move(path, north.wait_for_turn(path)["legal_moves"][0])
    discard = north.get(path)["legal_moves"][-1]
    tables = [north.create(["bot:random"] * 2, rules={"deals": 100}) for _ in range(30)]

    asked = north.move(path, discard)["events"][-1]
    answer = north.get(f"{path}/events", after=asked["seq"], wait=30)["items"][0]

    with closing(Store(server.redis_url)) as store:
        logs = [list(store.log.entries(table.rpartition("/")[2])) for table in tables]
    moments = {format_time(entry.at) for log in logs for entry in log}  # One to a job.
    assert sum(asked["at"] < at < answer["at"] for at in moments) < len(tables) * 2 / 3
    assert len(moments) > len(tables)
