"""`rommi.client` in tournaments."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta

import pytest

from rommi.client import Client
from rommi.domain.bots import BOTS
from tests.fixtures.stopped import succeeds
from tests.server import eventually

SHORT = {"variant": "gin", "rules": {"deals": 1, "max_turns": 2}}
greedy = BOTS["greedy"].choose


@pytest.fixture
def players(server):
    with ExitStack() as stack:
        yield [stack.enter_context(Client.sign_up(server.url, name)) for name in ("a", "b", "c")]


@pytest.mark.parametrize("simultaneous", [False, True])
def test_it_plays_a_round_robin_to_its_end(server, players, simultaneous, monkeypatch):
    monkeypatch.setattr("rommi.client.pairings.POLL_SECONDS", 0.05)
    host = players[0]
    cup = host.create_tournament(format="round_robin", simultaneous=simultaneous, **SHORT)["id"]
    for player in players:
        player.join_tournament(cup)

    with ThreadPoolExecutor() as threads:
        finals = threads.map(lambda player: player.play_tournament(cup, greedy), players)
        host.start_tournament(cup)

    assert {each["end_reason"] for each in finals} == {"completed"}
    games = [*host.list_games(tournament=cup, played=True)]
    assert len(games) == 3
    eventually(lambda: len([*host.list_records(tournament=cup)]) == 3)
    succeeds("admin", "void", games[0]["id"], "--data", server.data)
    events = [*host.stream_tournament(cup)]
    assert [each["type"] for each in events[-2:]] == ["game_voided", "tournament_ended"]
    assert events == host.list_tournament_events(cup) == host.get_tournament_record(cup)["events"]


def test_it_enters_withdraws_and_cancels(players):
    host, guest, _ = players
    tomorrow = datetime.now(UTC).replace(microsecond=0) + timedelta(days=1)
    cup = host.create_tournament(starts_at=tomorrow, entry_code="baize")["id"]

    assert guest.join_tournament(cup, entry_code="baize")["entered"]
    (listed,) = guest.list_tournaments(player="me", status="open")
    assert datetime.fromisoformat(listed["starts_at"]) == tomorrow
    assert not guest.withdraw_from_tournament(cup)["entered"]
    with pytest.raises(ValueError, match="join_tournament"):
        guest.play_tournament(cup, greedy)
    host.cancel_tournament(cup)
    assert [*guest.stream_tournament(cup)][-1]["reason"] == "cancelled"
