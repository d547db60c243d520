"""docs/club.md, followed as it is written."""

import re
import subprocess
from contextlib import closing
from pathlib import Path
from shlex import join

from rommi.domain.store import Store
from tests.client import Client
from tests.fixtures.stopped import id_in
from tests.server import ROMMI, environment, eventually
from tests.thrown_games import throw

MANUAL = (Path(__file__).parents[2] / "docs/club.md").read_text()


def test_a_club_with_invitations_a_lost_account_a_dispute_and_a_deletion(start_server, tmp_path):
    blocks = re.findall(r"```sh\n(.*?)```", MANUAL, re.DOTALL)
    serve, invite, recover, show, settle, delete = blocks
    settings = dict(re.findall(r"ROMMI_(\w+)=(\S+)", serve))
    server = start_server(**settings)

    def run(block):
        script = f'rommi() {{ {join(ROMMI)} "$@"; }}\n{block}'
        options = {"env": environment(DATA=server.data), "cwd": tmp_path, "text": True}
        return subprocess.check_output(["bash", "-ec", script], input="y\n", **options)

    def sign_up(name, code):
        player = server.spectator().post("/v1/players", {"name": name, "invitation": code}, 201)
        return Client(server.url, player["token"], player["id"])

    codes = re.findall(r"^https://club\.example/#/invite/(.+)$", run(invite), re.MULTILINE)
    ada, max_, second = map(sign_up, ("Ada", "Max", "Moritz"), codes)
    code = run(recover).partition("https://club.example/#/device/")[2]
    assert max_.post("/v1/tokens", {"code": code, "label": "x"}, 201)["player"]["id"] == ada.id
    with closing(Store(server.redis_url)) as store:
        for example in re.findall(r"\b[a-z0-9]{16}\b", settle):
            second.post(f"{(path := max_.create(['me', 'open']))}/join")
            throw(store, path)
            settle = settle.replace(example, id_in(path))
    eventually(lambda: [each["games"] for each in second.get("/v1/players/me")["ratings"]] == [2])

    assert re.search(rf"{second.id} +2 +2 +0 +2 +2 .* Moritz\n", run(show))
    assert run(settle).endswith(f"ban      player:{max_.id} (Max)  Played against himself\n")
    assert ada.get("/v1/leaderboard")["items"] == []
    assert max_.request("GET", "/v1/players/me").json["banned"]
    run(delete)
    assert ada.get(path)["seats"][0]["player"]["name"] == "Deleted player"
