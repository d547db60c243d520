"""`rommi.client` on a good connection."""

import json
import re
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from functools import partial
from itertools import islice
from pathlib import Path

import pytest
import yaml
from click.testing import CliRunner

from rommi.cli.main import rommi
from rommi.client import ApiError, Client, UnexpectedReply, Unreachable, download, server_url
from rommi.domain.bots import BOTS
from tests.api.tables import at_once
from tests.oauth import App, parameters_of
from tests.server import eventually

ROOT = Path(__file__).parents[2]
SHORT = {"deals": 1, "max_turns": 4}
greedy = BOTS["greedy"].choose


@pytest.fixture
def me(server):
    with Client.sign_up(server.url, "me") as client:
        yield client


@pytest.fixture
def friend(server):
    with Client.sign_up(server.url, "friend") as client:
        yield client


def invite(host, guest, **settings):
    return host.create_game(seats=["me", f"player:{guest.get_me()['id']}"], **settings)["id"]


def ids(games):
    return [game["id"] for game in games]


def test_the_examples_of_its_page_run(server, tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python-client.md").read_text(), re.S)
    script = "\n".join(blocks).replace("http://127.0.0.1:8000", server.url)
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=tmp_path)
    assert run.returncode == 0, run.stderr.decode()
    for printed in (b"game_ended", b"game_not_active", b"OK game"):
        assert printed in run.stdout


def test_every_operation_has_a_method_of_its_name():
    paths = yaml.load((ROOT / "openapi.yaml").read_text(), yaml.BaseLoader)["paths"]
    names = {
        operation["operationId"]
        for path, operations in paths.items()
        for operation in operations.values()
        if path.startswith("/v1/")
    }
    assert "create_game" in names
    assert names - set(dir(Client)) == set()


def test_it_finds_and_blocks_a_player_and_exports_its_data(me, friend):
    profile = friend.get_me()
    (found,) = me.search_players(profile["name"], tag=profile["tag"])

    me.block_player(found["id"])
    assert me.export_me()["blocks"] == me.list_blocks() == [found]
    me.unblock_player(found["id"])
    assert me.list_blocks() == []


def test_it_lends_an_account_and_recovers_it(me, friend, server):
    app = App(server.url)
    assert me.check_authorization(app.query())["scopes"] == ["play"]
    code = parameters_of(me.create_authorization(app.query())["url"])["code"]
    reader = me.create_token("reader", scopes=["read"], expires_in=60)
    for token in (app.trade(code).json()["access_token"], reader["token"]):
        with Client(server.url, token) as lesser, pytest.raises(ApiError, match="scope"):
            lesser.get_recovery()

    friend.redeem_device_code(me.create_recovery_code()["code"], "recovered")

    assert friend.get_me() == me.get_me()


def test_it_loads_nothing_of_the_server():
    script = "import sys, rommi.client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-P", "-c", script], text=True).split()
    assert {name.split(".")[1] for name in loaded if name.startswith("rommi.")} == {"client"}
    assert {"flask", "redis"}.isdisjoint(loaded)


def test_choose_gets_its_own_copy_of_the_whole_deal(me):
    def choose(game, events):
        wanted = range(game["deal"]["first_seq"], game["version"] + 1)
        assert [event["seq"] for event in events] == list(wanted)
        move = greedy(game, events)
        game.clear(), events[0].clear()
        return move

    game = me.create_game(seats=["me", "bot:greedy"], rules=SHORT | {"deals": 2})
    assert len(me.play(game["id"], choose)["results"]) == 2


def test_a_move_for_a_position_that_has_passed_is_dropped(me):
    phases = []

    def choose(game, events):
        phases.append(game["deal"]["phase"])
        if len(phases) == 1:
            me.play_move(game["id"], {"type": "draw", "source": "stock"})
        return greedy(game, events)

    game = me.create_game(seats=["me", "bot:greedy"], rules=SHORT, practice={"dealer": 1})
    assert me.play(game["id"], choose)["end_reason"] == "deals_played"
    assert phases[:2] == ["draw", "play"]


def test_both_players_entropy_is_in_a_game_and_in_its_rematch(me, friend):
    first = invite(me, friend, rules=SHORT)
    friend.join_game(first)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda client: client.play(first, greedy), (me, friend)))
    second = friend.rematch_game(first)["id"]
    assert friend.rematch_game(first)["status"] == "open"
    assert me.rematch_game(first)["status"] == "active"
    me.play_move(second, {"type": "resign"})
    me.play(second, greedy)

    for client in (me, friend):
        for game_id in (first, second):
            noted = client.contributions[game_id]
            options = ["--commitment", noted.commitment, "--entropy", noted.entropy]
            record = json.dumps(client.get_record(game_id))
            result = CliRunner().invoke(rommi, ["verify", *options], record)
            assert result.exit_code == 0, result.output


def test_a_practice_seed_still_fixes_the_cards(me, friend):
    games = [invite(me, friend, practice={"seed": "same"}) for _ in range(2)]
    first, second = (friend.join_game(game)["deal"]["hand"] for game in games)
    assert first == second


def test_the_lobby_and_its_filters(me, friend):
    invitation, table = invite(me, friend), me.create_game(seats=["me", "open"], auto_start=False)
    host = me.get_me()["id"]
    assert ids(friend.list_games(player="me", invited=True)) == [invitation]
    assert ids(friend.list_games(player="me", invited=False)) == []
    assert set(ids(friend.list_games(player=host, joinable=True))) == {invitation, table["id"]}

    assert friend.decline_game(invitation)["seats"][1]["declined"]
    assert friend.join_game(table["id"])["status"] == "open"
    assert friend.leave_game(table["id"])["you"] is None
    friend.join_game(table["id"])
    assert me.start_game(table["id"])["status"] == "active"
    assert friend.abort_game(table["id"])["end_reason"] == "aborted"
    assert ids(me.list_games(player="me", played=True)) == [table["id"]]
    assert ids(me.list_games(player="me", until=datetime(2020, 1, 1, tzinfo=UTC))) == []


def test_a_list_goes_on_over_its_pages(me):
    made = [
        me.create_game(seats=["me", "open"], listed=False, auto_start=False) for _ in range(101)
    ]
    assert sorted(ids(me.list_games(player="me"))) == sorted(ids(made))


def test_a_batch_and_an_earlier_view(me):
    game = me.create_game(seats=["me", "bot:greedy"], practice={"dealer": 1})
    moves = [
        {"type": "draw", "source": "discard"},
        {"type": "discard", "card": game["deal"]["hand"][0]},
    ]
    reply = me.play_move(game["id"], moves)
    assert [event["type"] for event in reply["events"]] == ["card_drawn", "card_discarded"]
    assert me.get_game(game["id"], at=game["version"])["deal"]["hand"] == game["deal"]["hand"]


def test_a_move_can_be_checked_without_being_played(me):
    game = me.create_game(seats=["me", "bot:greedy"], practice={"dealer": 1})
    assert me.check_move(game["id"], game["legal_moves"][0])["legal"]
    assert me.check_move(game["id"], {"type": "pass"})["code"] == "wrong_phase"
    assert me.get_guide(game["id"])["version"] == game["version"]


def test_hints_play_a_game_that_its_review_finds_no_fault_in(me):
    game = me.create_game(seats=["me", "bot:greedy"], rules={"deals": 1}, rated=False)
    me.play(game["id"], lambda game, events: me.get_hint(game["id"])["move"])

    assert me.request_review(game["id"])["status"] == "pending"
    eventually(lambda: me.get_review(game["id"])["status"] == "done")
    own = me.get_review(game["id"])["seats"][0]
    assert own["grades"]["good"] > 0 == own["mean_loss"]


def test_a_replaced_token_ends_the_old_one_and_its_stream(server, me, friend):
    game = invite(friend, me)
    with Client(server.url, f" {me.token}\r\n") as old:
        notices = old.stream_player()
        assert next(notices)["game"] == game
        assert me.replace_token() != old.token
        assert me.get_me()["name"] == "me"
        with pytest.raises(ApiError, match="unauthorized"):
            list(notices)


def test_a_spectator_reads_what_the_server_offers(server):
    with Client(server.url) as spectator:
        assert {each["name"] for each in spectator.list_bots()} == set(BOTS)
        assert "gin" in {each["name"] for each in spectator.list_variants()}
        assert spectator.list_keys() == server.spectator().get("/v1/keys")["items"]
        assert {row["variant"] for row in islice(spectator.get_leaderboard("gin"), 5)} <= {"gin"}


def test_a_refusal_has_its_code_and_fields(me):
    with pytest.raises(ApiError) as caught:
        me.create_game(seats=["me", "open"], rules={"jokers": 9})
    assert (caught.value.status, caught.value.code) == (422, "invalid_request")
    assert caught.value.problem["field"] == "rules.jokers"


def test_a_move_may_be_text(me):
    game = me.create_game(seats=["me", "bot:greedy"], practice={"dealer": 1})
    card = game["deal"]["hand"][0]

    assert me.check_move(game["id"], "draw stock")["legal"]
    reply = me.play_move(game["id"], ["draw discard", {"type": "discard", "card": card}])
    assert reply["events"][-1]["card"] == card
    assert me.play(game["id"], lambda game, events: "resign")["end_reason"] == "resigned"


def test_mistakes_are_named(server, me, friend):
    game = me.create_game(seats=["me", "bot:greedy"], practice={"dealer": 1})
    with pytest.raises(TypeError, match="Give the id of a game"):
        me.play(game, greedy)
    with pytest.raises(TypeError, match="must return a move as a dict or as text, not None"):
        me.play(game["id"], lambda game, events: None)
    with pytest.raises(ValueError, match="You have no seat"):
        friend.play(game["id"], greedy)
    with pytest.raises(ApiError, match="not_found"):
        me.get_game(f"{game['id']}?at=1")
    with pytest.raises(ValueError, match="not a token"):
        Client(server.url, "two\nlines")
    with pytest.raises(UnexpectedReply, match="does not answer like a Rommi server"):
        me.request("GET", "/")
    with socket.socket() as deaf, pytest.raises(Unreachable, match="Connection refused"):
        deaf.bind(("127.0.0.1", 0))
        Client.sign_up(f"127.0.0.1:{deaf.getsockname()[1]}", "me")
    with pytest.raises(ValueError, match="Port out of range"):
        download(f"http://127.0.0.1:{server.port + 65536}/v1/keys").__enter__()


@pytest.mark.parametrize("text", ["localhost:80", " HTTP://Localhost:80/ ", "localhost:80/v1/"])
def test_one_server_has_one_url(text):
    assert server_url(text) == "http://localhost:80"


def test_two_clients_find_each_other(server, me):
    terms = {"variant": "gin", "rules": {"deals": 9}, "rated": False}
    with Client.sign_up(server.url, "bot", program=True) as program:
        assert program.create_seek(**terms) is None
        program.withdraw_seek()

        games = at_once([partial(each.find_game, programs=True, **terms) for each in (me, program)])

        assert games[0]["id"] == games[1]["id"] == ids(me.list_games(player="me"))[0]
        assert games[0]["id"] in me.contributions


def test_an_account_is_renamed_carried_over_and_deleted(server, me):
    assert me.update_me(name="new")["name"] == "new"
    me.revoke_token(me.create_token("spare")["id"])

    with Client(server.url) as phone:
        phone.redeem_device_code(me.create_device_code()["code"], "phone")
        assert [token["label"] for token in phone.list_tokens()] == ["Sign-up", "phone"]
        assert list(phone.list_rating_changes()) == []
        phone.delete_me()

    with pytest.raises(ApiError, match="unauthorized"):
        me.get_me()
