import json
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
README = (ROOT / "README.md").read_text()


def test_the_first_turn_with_curl_runs_as_it_is_written(server):
    script = next(each for each in re.findall(r"```sh\n(.*?)```", README, re.S) if "curl" in each)
    script = script.replace("http://127.0.0.1:8000", server.url)

    output = subprocess.check_output(["bash", "-euo", "pipefail", "-c", script], text=True)

    *moves, answer, game = map(json.loads, output.splitlines())
    made = [move["events"][0]["type"] for move in moves]
    assert made == ["card_drawn", "meld_laid", "card_discarded"]
    assert (answer["items"][0]["type"], answer["items"][0]["seat"]) == ("card_drawn", 1)
    assert game["deal"]["melds"][0]["cards"] == ["6D", "6H", "6S"]


@pytest.mark.parametrize(
    "page", sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]), ids=lambda page: page.name
)
def test_every_link_leads_somewhere(page):
    assert page.name == "README.md" or f"({page.relative_to(ROOT)})" in README
    for target, anchor in re.findall(r"]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        linked = page.parent / (target or page.name)
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
