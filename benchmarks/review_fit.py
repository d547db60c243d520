"""Fits the numbers behind the curve of chances, and behind a loss."""

import json
from collections.abc import Sequence
from math import log

from benchmarks.review_checks import forecasts
from benchmarks.review_games import ROOT, fixtures
from benchmarks.review_playouts import CLOSE, playouts_of, print_gains
from rommi.domain.review.chances import Fit, fit_for

FITTED = ROOT / "domain" / "review" / "fitted.json"


def fit(games: int, kinds: Sequence[str]) -> None:
    """How much the hands count: the value under which the results are the most likely."""
    _write({kind: _with_likeliest_hand(kind, games) for kind in kinds})


def fit_scale(positions: int, kinds: Sequence[str]) -> None:
    """Make the losses that are claimed equal what is gained, but never above the expert's own."""
    results = [*playouts_of(positions, kinds, "fit")]
    print_gains(results)
    fits = {kind: fit_for(kind) for kind in kinds}
    for name, is_close in (("scale", False), ("close_scale", True)):
        own = {}
        for kind in kinds:
            alike = [x for x in results if x.kind == kind and (x.topic == CLOSE) == is_close]
            claimed = sum(each.claimed for each in alike) / getattr(fits[kind], name)
            own[kind] = sum(each.gained for each in alike), claimed
        gained, claimed = map(sum, zip(*own.values(), strict=True))
        # One kind's playouts are noisy, so they are pooled with an average kind's.
        for kind, (own_gain, own_claim) in own.items():
            scale = (own_gain + gained / len(own)) / (own_claim + claimed / len(own))
            fits[kind] = fits[kind]._replace(**{name: round(min(scale, 1.0), 2)})
    _write(fits)


def _write(fits: dict[str, Fit]) -> None:
    table = json.loads(FITTED.read_bytes()) | {kind: each._asdict() for kind, each in fits.items()}
    rows = (f'  "{kind}": {json.dumps(row)}' for kind, row in table.items())
    FITTED.write_text(text := "{\n" + ",\n".join(rows) + "\n}\n")
    print(text)


def _with_likeliest_hand(kind: str, games: int) -> Fit:
    """On games of one deal, where the hands are all that there is to go by."""
    short = fixtures(kind, games, "fit", length="one deal")

    def likelihood(fit: Fit) -> float:
        return sum(won * log(chance) for each in short for chance, won in forecasts(each, fit))

    return max((fit_for(kind)._replace(hand=n / 10) for n in range(5, 14)), key=likelihood)
