"""`greedy`'s answer, while the same worker pairs one Swiss of the largest field after another."""

from concurrent.futures import ThreadPoolExecutor
from itertools import takewhile
from statistics import median

from benchmarks.answer import answers
from benchmarks.figures import Figure
from benchmarks.rig import milliseconds, serving
from rommi.domain.tournament.entering import MAX_SWISS_FIELD
from tests.client import Client
from tests.tournaments import set_up

TOURNAMENTS = 8


def measure() -> list[Figure]:
    with serving() as server, ThreadPoolExecutor() as threads:
        person, organiser = server.player(), server.player()
        field = [server.player() for _ in range(MAX_SWISS_FIELD)]
        paths = [set_up(organiser, field, join_seconds=3600) for _ in range(TOURNAMENTS)]
        idle = median(answers(person))
        rounds = threads.submit(lambda: [_first_round(organiser, path) for path in paths])
        busy = [*takewhile(lambda _: not rounds.done(), answers(person))]
        paired = median(rounds.result())
    what = f"greedy's answer, while fields of {MAX_SWISS_FIELD} are paired"
    return [
        Figure(what, median(busy), idle, "ms", 3, "idle", True),
        Figure(f"{what}, slowest of {len(busy)}", max(busy), 250, "ms", 1, "allowed", True),
        Figure(
            "pairing such a round, and creating its games", paired, idle, "ms", peer="an answer"
        ),
    ]


def _first_round(organiser: Client, path: str) -> float:
    def start() -> None:
        tournament = organiser.post(f"{path}/start")
        while not tournament["round"]:
            organiser.get(f"{path}/events?after={tournament['version']}&wait=10")
            tournament = organiser.get(path)

    return milliseconds(start)
