"""Playing by text: games, events and moves."""

import subprocess

import pytest

from rommi.domain.audit import entries_of
from rommi.domain.narration import narrate
from rommi.domain.table import Table
from tests.api.tables import DRAW, at_once, deck_with, idle_turn, resigned, seated
from tests.clients.test_guide import code

TEXT = {"Accept": "text/plain"}
HAND = "2C 3C 4C 9D 9H JS QS KD 5S 6D"


def text(client, path, move=None):
    reply = client.request("POST" if move else "GET", path, move and {"text": move}, TEXT)
    assert (reply.status, reply.headers["Content-Type"]) == (200, "text/plain; charset=utf-8")
    return reply.raw.decode()


def lines_of(kind, page):
    return [line.split(": ", 1)[1] for line in page.splitlines() if line.startswith(f"{kind}: ")]


@pytest.mark.parametrize(
    ("accept", "form"),
    [
        (None, "application/json"),
        ("*/*", "application/json"),
        ("application/json, text/plain, */*", "application/json"),
        ("text/plain, application/json", "application/json"),
        ("text/html,application/xml;q=0.9,*/*;q=0.8", "application/json"),
        ("text/plain;q=0", "application/json"),
        ("text/html", "application/json"),
        ("Text/Plain", "text/plain"),
        ("text/plain; charset=UTF-8", "text/plain"),
        ("text/plain, application/json;q=0.9", "text/plain"),
    ],
)
def test_text_is_for_those_who_prefer_it(north, accept, form):
    path = north.create(["me", "open"])

    for route in (path, f"{path}/events"):
        headers = north.request("GET", route, headers=accept and {"Accept": accept}).headers
        assert (headers.get_content_type(), headers["Vary"]) == (form, "Accept")


def test_a_game_is_the_tables_text_with_what_to_do(north, south, spectator):
    deck = deck_with([HAND, ""])
    path, table = seated([north, south], deck=deck), Table(dealer=1, decks=[deck])
    go_on = f"next: {path}/events?after=5&wait=30\n"

    own, other, watched = (text(viewer, path) for viewer in (north, south, spectator))

    for page, seat in ((own, 0), (other, 1), (watched, None)):
        assert page.startswith(f"{table.text(seat)}\n\nSeats: north (0), south (1)\n")
    assert own.endswith(f"move: draw stock\nmove: draw discard\n{go_on}")
    assert other.endswith(f"You have seat 1. Wait for your turn.\n{go_on}")
    assert watched.endswith(f"south (1)\n{go_on}")


def test_every_position_has_a_text(north):
    path = north.create(variant="gin", rules={"deals": 1, "max_turns": 10, "turn_seconds": 600})
    version = north.play_out(path)["version"]

    pages = [text(north, f"{path}?at={seq}") for seq in range(1, version + 1)]

    assert pages[0].startswith("Gin Rummy, not started\n")
    assert pages[-2].startswith("Gin Rummy, deal 1 is over\n")
    assert any("The turn runs out at 2" in page for page in pages)
    assert [bool(lines_of("next", page)) for page in pages] == [True] * (version - 1) + [False]


def test_the_reply_to_a_move_tells_it_and_a_retry_gets_the_same(north, south):
    path, headers = seated([north, south], [HAND, ""], stock="8C"), {"Idempotency-Key": "k", **TEXT}

    def draw():
        return north.request("POST", f"{path}/moves", {"text": "draw stock"}, headers).raw.decode()

    assert (drawn := draw()) == f"6  north (0) draws 8C from the stock\n\n{text(north, path)}"
    assert {"meld 2C 3C 4C", "discard 8C"} < set(lines_of("move", drawn))
    assert not lines_of("move", text(north, f"{path}/moves", "discard 8C"))
    assert draw() == drawn


def test_text_moves_work_in_a_batch_and_at_check(north, south):
    path = seated([north, south], [HAND, ""])
    batch = {"moves": [{"text": " Draw DISCARD\r\n"}, {"text": "meld 2c 3♣ 4C"}]}

    assert north.post(f"{path}/check", batch)["legal"]
    assert north.post(f"{path}/check", {"text": "discard KD"})["code"] == "wrong_phase"
    stale = north.request("POST", f"{path}/moves", {"text": "draw stock", "expected_version": 1})
    assert stale.code == "version_conflict"
    assert north.move(path, batch)["game"]["deal"]["melds"][0]["cards"] == ["2C", "3C", "4C"]


@pytest.mark.parametrize(
    ("body", "field", "words"),
    [
        ({"text": ""}, "text", "is not a move like `draw stock`"),
        ({"text": "discard ZZ"}, "text", "is not a card"),
        ({"text": 7}, "text", "string"),
        ({"text": None}, "text", "null"),
        ({"text": "pass", "card": "KS"}, "card", "Unknown field"),
        ({"text": "pass", **DRAW}, "text", "no such field"),
        ({"moves": [{"text": "draw discard"}, {"text": "meld 2C x"}]}, "moves.1.text", "x"),
    ],
)
def test_a_bad_text_is_refused_with_its_field(north, south, body, field, words):
    problem = north.request("POST", f"{seated([north, south])}/moves", body, TEXT).json

    assert (problem["code"], problem["field"]) == ("invalid_request", field)
    assert words in problem["detail"]


def test_events_are_the_replay_whole_or_page_by_page(north):
    path = north.create(rules={"deals": 2, "max_turns": 10})
    north.play_out(path)
    log = entries_of(north.get(f"{path}/record"))

    for query, viewer in (("seat=all", "all"), ("seat=1", 1), ("after=0", 0)):
        assert text(north, f"{path}/events?{query}").splitlines() == [*narrate(log, viewer)]
    pages, paths = [], [f"{path}/events?seat=all&limit=7"]
    while paths:
        pages.append(text(north, paths[0]))
        paths = lines_of("next", pages[-1])

    def words(lines):
        """A page names the mover again, even in the middle of a turn."""
        told = "\n".join(line for line in lines if not line.startswith("next: "))
        return told.replace("north (0)", "").replace("bot:greedy (1)", "").split()

    assert len(pages) == -(-len(log) // 7)
    assert words("".join(pages).splitlines()) == words(narrate(log, "all"))
    assert text(north, f"{path}/events?after={len(log) + 5}&wait=30") == ""


def test_a_long_poll_tells_the_news_and_then_the_turn(north, south):
    path = seated([north, south])
    [waiting] = lines_of("next", text(south, path))
    assert text(south, f"{path}/events?after=5&wait=0.01") == f"next: {waiting}\n"

    page, _ = at_once([lambda: text(south, waiting), lambda: idle_turn(north, path)])

    assert page.startswith("6  north (0) draws from the stock\n")
    assert text(south, waiting).endswith(f"\n\n{text(south, path)}")


def test_it_has_present_names_as_text(north, south):
    path = seated([north, south])
    idle_turn(north, path)
    resigned(north, path)
    south.request("PATCH", "/v1/players/me", {"name": "süd\u200e"})
    north.request("DELETE", "/v1/players/me")

    for route in (path, f"{path}/events", f"{path}/events?after=5"):
        page = text(south, route)
        assert "Deleted player (0)" in page and "süd\\u200e (1)" in page
        assert "north" not in page and "south" not in page


def test_the_guides_script_plays_a_whole_game(server):
    script = code("Playing by text").replace("http://127.0.0.1:8000", server.url)
    # In place of a person: a mistake, and then each time the first move on offer.
    person = """read() { [ "$erred" ] && move=$(sed -n 's/^move: //p' <<< "$offer" | head -1) ||
        { move=oops; erred=1; }; }; grep() { offer=$page; command grep "$@"; }\n"""

    output = subprocess.check_output(["bash", "-c", person + script], text=True, timeout=60)

    assert output.count("invalid_request") == 1
    assert "> seat 0" in output and "The game ends: all deals are played." in output
