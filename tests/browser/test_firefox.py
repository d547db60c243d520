import json
import subprocess
from pathlib import Path

from tests.browser.packs import ORDINARY
from tests.browser.programs import firefox
from tests.browser.window import link_to

SCRIPT = Path(__file__).with_name("firefox_turn.mjs")


def test_a_newcomer_takes_a_seat_and_plays_a_turn_in_firefox(server, north):
    game = north.create(seats=["open", "bot:greedy"], practice=ORDINARY)
    link = server.url + link_to(game)
    run = subprocess.run(
        ["node", SCRIPT, firefox(), link], capture_output=True, text=True, timeout=300
    )

    assert run.returncode == 0, run.stderr
    shown = json.loads(run.stdout)
    own_lines = [line for line in shown["history"] if line.startswith("Fox")]
    assert own_lines == ["Fox discarded K", "Fox melded 999", "Fox drew K from the stock"]
    assert shown["errors"] == []
    assert north.get(game)["seats"][0]["cards"] == 7
