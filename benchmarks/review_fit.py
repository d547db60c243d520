"""Fits the numbers behind the curve of chances, and behind a loss."""

import json
from collections.abc import Sequence
from functools import cache
from math import log

from benchmarks.review_checks import forecasts
from benchmarks.review_games import ROOT, TABLES, fixtures
from benchmarks.review_playouts import CLOSE, playouts_of, print_gains
from rommi.domain import Table
from rommi.domain.review.chances import Fit, fit_for
from rommi.domain.review.expert import expert_for

FITTED = ROOT / "domain" / "review" / "fitted.json"


def fit(games: int, kinds: Sequence[str]) -> None:
    """How much the hands count: the value under which the results are the most likely."""
    rows = {_row_of(kind) for kind in kinds}
    _write({row: _with_likeliest_hand(row, games, kinds) for row in rows})


def fit_scale(positions: int, kinds: Sequence[str]) -> None:
    """Make the losses that are claimed equal what is gained, but never above the expert's own."""
    results = [*playouts_of(positions, kinds, "fit")]
    print_gains(results)
    fits = {row: fit_for(row) for row in map(_row_of, kinds)}
    for name, is_close in (("scale", False), ("close_scale", True)):
        own = {}
        for row, old in fits.items():
            alike = [x for x in results if (_row_of(x.kind), x.topic in CLOSE) == (row, is_close)]
            claimed = sum(each.claimed for each in alike) / getattr(old, name)
            own[row] = sum(each.gained for each in alike), claimed
        gained, claimed = map(sum, zip(*own.values(), strict=True))
        # One row's playouts are noisy, so they are pooled with an average row's.
        for row, (own_gain, own_claim) in own.items():
            scale = (own_gain + gained / len(own)) / (own_claim + claimed / len(own))
            fits[row] = fits[row]._replace(**{name: round(min(scale, 1.0), 2)})
    _write(fits)


@cache
def _row_of(kind: str) -> str:
    """The games that have no network share one."""
    variant, (seats, *_) = TABLES[kind]
    game = Table(variant, seats).state
    return expert_for(game.variant).kind(game)


def _write(fits: dict[str, Fit]) -> None:
    table = json.loads(FITTED.read_bytes()) | {kind: each._asdict() for kind, each in fits.items()}
    rows = (f'  "{kind}": {json.dumps(row)}' for kind, row in table.items())
    FITTED.write_text(text := "{\n" + ",\n".join(rows) + "\n}\n")
    print(text)


def _with_likeliest_hand(row: str, games: int, kinds: Sequence[str]) -> Fit:
    """On games of one deal, where the hands are all that there is to go by."""
    own = [kind for kind in kinds if _row_of(kind) == row]
    short = [each for kind in own for each in fixtures(kind, games, "fit", length="one deal")]

    def likelihood(fit: Fit) -> float:
        return sum(won * log(chance) for each in short for chance, won in forecasts(each, fit))

    return max((fit_for(row)._replace(hand=n / 10) for n in range(1, 16)), key=likelihood)
