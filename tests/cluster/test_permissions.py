"""A Redis user with an ACL."""

import re
from pathlib import Path

import pytest

from rommi.domain.store.permissions import QUEUE, STORE
from rommi.domain.user_error import UserError
from rommi.server.connections import connect, connect_queues
from tests.deployment import RedisServer
from tests.server import eventually, free_port, rommi

ROOT = Path(__file__).parents[2]
GUIDE = ROOT / "docs" / "redis.md"


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("acl")) as running:
        yield running


def url_for(redis, rules, user="app"):
    redis.call("ACL", "SETUSER", user, "reset", "on", ">secret", *rules.split())
    return redis.url.replace("//", f"//{user}:secret@")


def names(needs):
    return {name for line in needs.commands.values() for name in line.split()}


def granted(needs):
    return " ".join(f"+{name}" for name in {*names(needs), "multi", "exec"})


def connect_both(url):
    connect(url).close()
    next(iter(connect_queues(url).values())).connection.close()


def test_serve_refuses_a_user_without_channels(redis, tmp_path):
    url = url_for(redis, "~* +@all")

    done = rommi("serve", "--data", tmp_path, "--port", free_port(), REDIS_URL=url)

    assert done.returncode == 1
    assert done.stderr.endswith("Grant them with: ACL SETUSER app &rommi:*\n")
    assert "secret" not in done.stderr


@pytest.mark.parametrize(
    ("rules", "missing"),
    [
        ("~rq:* &* +@all", "~rommi:*"),
        ("%R~rommi:* ~rq:* &* +@all", "~rommi:*"),
        ("~rommi:* &* +@all", "~rq:*"),
        ("~* &* +@all -xadd", "+xadd"),
        ("~* &* +@all -blpop", "+blpop"),
        ("~* &* +@all -multi", "+multi"),
        ("~* &* +@all -exec", "+exec"),
        ("~rq:* +@all -@scripting", "&rommi:* +eval +evalsha ~rommi:*"),
    ],
)
def test_the_refusal_names_what_is_missing(redis, rules, missing):
    with pytest.raises(UserError) as refusal:
        connect_both(url_for(redis, rules))

    assert str(refusal.value).endswith(f"ACL SETUSER app {missing}")
    connect_both(url_for(redis, f"{rules} {missing}"))
    assert redis.call("KEYS", "*probe*") == [], "the check runs none of the commands that it tries"


def test_every_command_is_really_checked(redis):
    """With a wrong number of arguments, Redis would not get as far as the permission."""
    for needs, open_at in ((STORE, connect), (QUEUE, connect_queues)):
        denied = sorted(names(needs) - {"info"})
        with pytest.raises(UserError) as refusal:
            open_at(url_for(redis, "~* &* +multi +exec +info"))
        assert re.findall(r"\+(\w+)", str(refusal.value)) == denied


def test_every_command_in_the_stores_source_is_checked(redis):
    folder = ROOT / "domain" / "store"
    text = "".join(each.read_text() for each in [*folder.glob("*.py"), *folder.glob("lua/*")])
    quoted = {word.lower() for word in re.findall(r"""["']([A-Z]{3,})["']""", text)}
    commands = {name.decode() for name in redis.call("COMMAND LIST")} - {"readonly"}

    assert (quoted & commands) - names(STORE) == set(), "add these to permissions.STORE"
    assert "xadd" in quoted


def test_the_guides_user_is_enough(redis):
    (rules,) = re.findall(r"^ACL SETUSER rommi on >PASSWORD (.*)$", GUIDE.read_text(), re.MULTILINE)

    connect_both(url_for(redis, rules))


def test_a_game_needs_no_more_than_what_is_checked(redis, start_server):
    """The queue has a user of its own, or the store's commands would make up for what it lacks."""
    queue_url = url_for(redis, f"~rq:* {granted(QUEUE)}", "queue")
    url = url_for(redis, f"~rommi:* &rommi:* {granted(STORE)}")
    redis.call("ACL", "LOG", "RESET")
    server = start_server(REDIS_URL=url, QUEUE_URL=queue_url, RATE_LIMIT="on")
    north = server.player()

    north.play_out(north.create(rules={"deals": 1, "max_turns": 4}))

    eventually(lambda: "game_finished" in server.log.read_text())
    assert north.get("/v1/games")["items"]
    assert server.stop() == 0
    refused = {entry[entry.index(b"object") + 1] for entry in redis.call("ACL", "LOG")}
    optional = {b"client|list", b"client|setinfo", b"client|setname", b"config|get"}
    assert refused - optional == set(), "add these to permissions.STORE or permissions.QUEUE"
