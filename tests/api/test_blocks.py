"""Refusing all invitations from another player."""

from rommi.domain.store import keys
from rommi.domain.store.blocks import MAX_BLOCKS
from tests.api.tables import resigned, seated
from tests.fixtures.stopped import Stopped, succeeds

BLOCKS = "/v1/players/me/blocks"


def block(player, other):
    return player.request("PUT", f"{BLOCKS}/{other.id}")


def blocked_by(player):
    return [each["id"] for each in player.get(BLOCKS)["items"]]


def invite(host, guest, own_seat="me"):
    return host.request("POST", "/v1/games", {"seats": [own_seat, f"player:{guest.id}"]})


def test_a_block_refuses_one_players_invitations_until_it_is_lifted(server, north, south):
    east = server.player("east")
    pending, welcome = (f"/v1/games/{invite(each, north).json['id']}" for each in (south, east))

    assert [block(north, south).status for _ in range(2)] == [204, 204]

    assert blocked_by(north) == [south.id]
    assert [north.get(path)["seats"][1]["declined"] for path in (pending, welcome)] == [True, False]
    assert {invite(south, north, seat).code for seat in ("me", "open")} == {"invitation_refused"}
    assert invite(north, south).status == 201
    assert north.request("DELETE", f"{BLOCKS}/{south.id}").status == 204
    assert (blocked_by(north), invite(south, north).status) == ([], 201)


def test_a_rematch_is_an_invitation_and_a_seek_is_not(north, south):
    resigned(north, path := seated([north, south]))
    block(north, south)

    assert south.request("POST", f"{path}/rematch", {}).code == "invitation_refused"
    north.post(f"{path}/rematch")
    assert south.post(f"{path}/rematch")["status"] == "active"
    seek = {"rules": {"target_score": 7261}}
    north.post("/v1/seeks", seek)
    assert south.post("/v1/seeks", seek)["game"]


def test_only_another_player_can_be_blocked(north):
    replies = [north.request("PUT", f"{BLOCKS}/{each}") for each in ("me", north.id, "nobody")]

    assert [reply.status for reply in replies] == [422, 422, 404]


def test_the_list_is_bounded_and_deleted_players_make_room(stopped):
    ada, gone, ben = map(stopped.player, ("Ada", "Cy", "Ben"))
    others = " ".join(keys.new_id() for _ in range(MAX_BLOCKS - 1))
    stopped.store.players.update(ada.id, blocked=others)

    assert (block(ada, gone).status, block(ada, ben).code) == (204, "too_many_blocks")
    gone.request("DELETE", "/v1/players/me")
    assert (block(ada, ben).status, blocked_by(ada)) == (204, [ben.id])


def test_blocks_and_the_search_survive_a_backup(stopped, tmp_path):
    ada, ben = stopped.player("Ada"), stopped.player("Ben")
    block(ada, ben)
    succeeds("backup", tmp_path / "backup.zip", "--data", stopped.data)

    with Stopped(tmp_path / "restored") as restored:
        succeeds("restore", tmp_path / "backup.zip", "--data", restored.data)
        ben = restored.client(ben.token)

        assert invite(ben, ada).code == "invitation_refused"
        assert [each["id"] for each in ben.all_items("/v1/players", name="ad")] == [ada.id]
