"""From sending a person's discard to reading `greedy`'s next discard on that person's stream."""

import time
from collections.abc import Iterator
from statistics import median

from benchmarks.figures import Figure
from benchmarks.rig import serving
from tests.client import Client

GAMES = 20
TURNS = 4
BOT_TABLES = 50


def measure() -> list[Figure]:
    with serving() as server:
        person = server.player()
        idle = median(answers(person))
        tables = [
            person.create(["bot:greedy"] * 2, rules={"deals": 500}) for _ in range(BOT_TABLES)
        ]
        busy = median(answers(person))
        games = [person.get(path) for path in tables]
        assert all(game["status"] == "active" and game["results"] for game in games)
    crowded = f"greedy's answer, {BOT_TABLES} tables of bots"
    return [
        Figure("greedy's answer, idle", idle, 25, "ms", 1, "allowed", True),
        Figure(crowded, busy, 250, "ms", 1, "allowed", True),
        Figure(crowded, busy, idle, "ms", 3, "idle", True),
    ]


def answers(person: Client) -> Iterator[float]:
    for seed in range(GAMES):
        path = person.create(practice={"dealer": 1, "seed": str(seed)}, rules={"deals": 1})
        with person.stream(f"{path}/stream") as stream:
            for _ in range(TURNS):
                drawn = person.move(path, {"type": "draw", "source": "stock"})["events"][0]["card"]
                time.sleep(0.05)  # A person thinks, and the worker finishes the last job.
                started = time.perf_counter()
                person.move(path, {"type": "discard", "card": drawn})
                answer = next(event for event in stream if _ends_bots_turn(event))
                yield (time.perf_counter() - started) * 1000
                if answer["type"] == "deal_ended" or person.get(path)["deal"]["turn"] != 0:
                    break


def _ends_bots_turn(event: dict[str, object]) -> bool:
    return event["type"] == "deal_ended" or (
        event["type"] == "card_discarded" and event["seat"] == 1
    )
