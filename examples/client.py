"""A complete Rommi client: it signs up, and plays a deal against a bot. Standard library only.

python examples/client.py [URL]

It shows the HTTP that any language needs. In Python, `rommi.client` does all this for you.
"""

import json
import sys
import time
import uuid
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

SERVER = sys.argv[1].rstrip("/") if len(sys.argv) > 1 else "http://127.0.0.1:8000"
PREFERENCE = ["knock", "meld", "lay_off", "swap_joker", "pass", "draw", "discard"]
headers = {"Content-Type": "application/json"}


def call(path: str, body: Any = None) -> Any:
    """GET, or POST a body. Every attempt has the same key, so no move is played twice."""
    data = None if body is None else json.dumps(body).encode()
    request = Request(SERVER + path, data, headers | {"Idempotency-Key": str(uuid.uuid4())})
    for attempt in range(20):
        pause = min(0.02 * 2**attempt, 5)
        try:
            try:
                with urlopen(request, timeout=40) as reply:
                    return json.load(reply)
            except HTTPError as error:
                if error.code < 500 and error.code != 429:
                    sys.exit(f"{path}: {json.load(error)['detail']}")
                pause = float(error.headers.get("Retry-After", pause))
        except (OSError, HTTPException, ValueError) as error:  # No reply, or only part of one.
            print(f"{SERVER}: {error}. Trying again.", file=sys.stderr)
        time.sleep(pause)
    sys.exit(f"{SERVER} does not answer.")


def choose(game: Any) -> Any:
    """Your strategy goes here. This one melds what it can, and sheds its highest card."""

    def order(move: Any) -> tuple[int, int]:
        rank = "A23456789TJQK".find(move.get("card", "A")[0])
        return PREFERENCE.index(move["type"]), -rank

    return min(game["legal_moves"], key=order)


headers["Authorization"] = "Bearer " + call("/v1/players", {"name": "Python example"})["token"]
game = call("/v1/games", {"seats": ["me", "bot:greedy"], "rules": {"deals": 1}})
path = f"/v1/games/{game['id']}"
while game["status"] != "finished":
    if game["legal_moves"]:
        move = choose(game)
        print(json.dumps(move))
        game = call(f"{path}/moves", move)["game"]
    else:
        call(f"{path}/events?after={game['version']}&wait=30")  # Until something happens.
        game = call(path)
print(f"Game {game['id']} is over. Scores: {[seat['score'] for seat in game['seats']]}")
