"""`make bench`: every benchmark, or those that are named, as in `make bench ARGS=moves`."""

import sys
from importlib import import_module

from benchmarks.figures import show

BENCHMARKS = (
    "moves",
    "followers",
    "long_game",
    "long_logs",
    "engine",
    "legal_moves",
    "learning",
    "arena",
    "review",
    "review_queue",
    "answer",
    "pairing",
    "fair_share",
    "bystander",
    "quota",
    "streams",
    "memory",
    "scale",
    "archive",
)


def main(names: list[str]) -> None:
    if unknown := set(names) - set(BENCHMARKS):
        sys.exit(f"No benchmark {', '.join(unknown)}. There are: {', '.join(BENCHMARKS)}.")
    figures = []
    for name in names or BENCHMARKS:
        print(f"Measuring {name} ...", file=sys.stderr)
        figures += import_module(f"benchmarks.{name}").measure()
    show(figures)


main(sys.argv[1:])
