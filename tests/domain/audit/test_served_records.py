"""What a real server writes is what the audit accepts."""

import pytest

from rommi.domain.audit import check_log, entries_of, verify


def audited(client, path, **noted):
    """The report on a game, once it has ended, and the types of its events."""
    client.wait_for_end(path)
    record = client.get(f"{path}/record")
    report = verify(record, client.get("/v1/keys"), **noted)
    assert report.fault is None
    assert report.signed_by == record["signature"]["key_id"]
    return report, [event["type"] for event in record["events"]]


@pytest.mark.parametrize(
    ("variant", "seats", "rules"),
    [
        ("rummy", 2, {"deals": 2}),
        ("rummy", 6, {"deals": 1, "jokers": 4, "empty_stock": "reshuffle", "rummy_bonus": True}),
        ("gin", 2, {"deals": 2, "oklahoma": True, "box_bonus": 20}),
    ],
)
def test_a_game_of_bots(north, store, variant, seats, rules):
    path = north.create(["bot:greedy"] * seats, variant=variant, rules=rules)
    report, _ = audited(north, path)
    assert report.entropy_case == "none"
    stored = list(store.log.entries(report.game))
    assert entries_of(north.get(f"{path}/record")) == stored
    assert check_log(stored, north.get("/v1/keys")) == report


def test_a_player_who_notes_the_commitment_and_adds_entropy(server):
    player = server.player('Zoë "🂡" \\')
    path = player.create(rules={"deals": 1, "max_turns": 6}, auto_start=False)
    commitment = player.get(path)["commitment"]
    player.post(f"{path}/start", {"entropy": "dice-41"})
    player.play_out(path)
    report, _ = audited(player, path, commitment=commitment, entropy=["dice-41"])
    assert (report.entropy_case, report.not_checked) == ("yours_last", ())


def test_a_turn_that_times_out(north):
    rules = {"deals": 1, "max_turns": 2, "turn_seconds": 1}
    report, kinds = audited(north, north.create(rules=rules, practice={"seed": "late"}))
    assert "turn_timed_out" in kinds
    assert report.practice


def test_a_stand_in_plays_on_after_a_resignation(north):
    path = north.create(
        ["me", "bot:greedy", "bot:greedy"], rules={"deals": 1}, practice={"dealer": 2}
    )
    north.move(path, {"type": "resign"})
    _, kinds = audited(north, path)
    assert kinds.index("player_resigned") < kinds.index("card_drawn")


@pytest.mark.parametrize("seats", [["me", "open", "open"], ["open", "open"]])
def test_a_cancelled_game(north, south, seats):
    path = north.create(seats)
    south.post(f"{path}/join", {"entropy": "unused"})
    south.post(f"{path}/leave")
    north.post(f"{path}/leave")
    assert audited(north, path)[0].state.end_reason == "cancelled"


def test_a_rematch(north, south):
    path = north.create(["me", "open"], variant="gin", practice={"seed": "first"})
    south.post(f"{path}/join")
    south.move(path, {"type": "resign"})
    original, _ = audited(north, path)

    again = f"/v1/games/{south.post(f'{path}/rematch')['id']}"
    north.post(f"{path}/rematch", {"entropy": "revenge"})
    north.move(again, {"type": "resign"})
    report, _ = audited(north, again, entropy=["revenge"])
    assert (report.state.created.rematch_of, report.state.winners) == (original.game, (1,))
    assert (report.practice, report.entropy_case) == (True, "added")
