"""Variants that the environments have never heard of."""

import io
import random
from dataclasses import dataclass

import pyarrow.parquet as pq
import pytest

from rommi import learning
from rommi.domain import Refusal
from rommi.domain.game import VARIANTS, Variant
from rommi.domain.game.cards import NATURALS
from rommi.learning.export import write_parquet
from tests.knock_rummy import KnockRummy


@dataclass(frozen=True)
class ShortPacks(KnockRummy):
    name = "short"
    wins = "lowest"
    features = Variant.features

    def pack(self, seats=2):
        return tuple(card for card in NATURALS if card.rank > 6) * 5


@dataclass(frozen=True)
class Forgetful(KnockRummy):
    name = "forgetful"
    features = ()


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    for variant in (KnockRummy, ShortPacks, Forgetful):
        monkeypatch.setitem(VARIANTS, variant.name, variant)


def policy(seen):
    legal = seen["action_mask"].nonzero()[0].tolist()
    return random.Random(seen["observation"].tobytes()).choice(legal)


@pytest.mark.parametrize("variant", ["knock", "short"])
def test_a_policy_plays_it_against_itself_and_the_game_is_exported(variant):
    env = learning.gym_env(variant, learning.bot(policy, variant), {"deals": 2})
    (seen, _), over = env.reset(seed=1), False
    while not over:
        assert seen in env.observation_space
        seen, _, over, _, info = env.step(policy(seen))
    assert (env.table.finished, info) == (True, {})

    deals = io.BytesIO()
    write_parquet([env.table.log], io.BytesIO(), deals)
    assert pq.read_table(deals)["ending"].to_pylist() == ["knock", "knock"]


def test_a_move_that_its_features_leave_out_is_named():
    env = learning.env("forgetful", rules={"wait": 0})
    env.step(0)
    with pytest.raises(Refusal, match=r"`knock \w\w` is never .* `features`"):
        env.last()
