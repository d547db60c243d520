import json
import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.clients.cutting_proxy import CuttingProxy
from tests.clients.moves_made import moves_made

EXAMPLES = Path(__file__).parents[2] / "examples"

each_example = pytest.mark.parametrize(
    "command",
    # With -I -S, Python has nothing but its standard library.
    [[sys.executable, "-I", "-S", EXAMPLES / "client.py"], ["node", EXAMPLES / "client.mjs"]],
    ids=["python", "javascript"],
)


def run(command, url):
    return subprocess.run([*command, url], capture_output=True, text=True, timeout=120)


@each_example
def test_it_plays_a_game_to_its_end_over_a_bad_connection(command, server, spectator):
    with CuttingProxy(server.port, seed=1, share=0.3) as proxy:
        result = run(command, proxy.url)

    assert result.returncode == 0, result.stderr
    *moves, last = result.stdout.splitlines()
    game_id, scores = re.fullmatch(r"Game (\w+) is over\. Scores: (.*)", last).groups()
    log = spectator.events(f"/v1/games/{game_id}")
    assert (log[-1]["reason"], log[-1]["scores"]) == ("deals_played", json.loads(scores))
    assert moves_made(log, seat=0) == [json.loads(move) for move in moves]
    assert len(spectator.all_items("/v1/games", player=log[0]["creator"])) == 1
    assert "Trying again" in result.stderr


@each_example
def test_it_stops_at_a_refusal_and_says_why(command, server):
    result = run(command, f"{server.url}/wrong")

    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("/v1/players: There is nothing at")
