"""The PettingZoo environment beside RLCard's, both with observations and legal actions.

Each episode is one deal of Gin, played by uniform choice among the legal actions. Resets count in
the time and not in the steps. The rounds and the clock are those of `engine`.
"""

import random

from benchmarks.engine import DEALS, Trial, best_rates
from benchmarks.figures import Figure
from rommi import learning


def measure() -> list[Figure]:
    rates = best_rates({"gin": _ours("gin"), "RLCard": _rlcard(), "rummy": _ours("rummy")})
    return [
        Figure("random Gin, env.step", rates["gin"], rates["RLCard"], "steps/s", 1.5, "RLCard"),
        Figure(
            "random Basic Rummy, env.step", rates["rummy"], rates["gin"], "steps/s", None, "Gin"
        ),
    ]


def _ours(variant: str) -> Trial:
    env = learning.env(variant, rules={"deals": 1})

    def trial() -> int:
        choose, steps = random.Random(1).choice, 0
        for seed in range(DEALS):
            env.reset(seed)
            for _ in env.agent_iter():
                observation, _, terminated, _, _ = env.last()
                if terminated:
                    env.step(None)
                else:
                    env.step(choose(observation["action_mask"].nonzero()[0].tolist()))
                    steps += 1
        return steps

    return trial


def _rlcard() -> Trial:
    import rlcard

    env = rlcard.make("gin-rummy")

    def trial() -> int:
        choose, steps = random.Random(1).choice, 0
        env.seed(1)
        for _ in range(DEALS):
            state, _ = env.reset()
            while not env.is_over():
                state, _ = env.step(choose(state["raw_legal_actions"]))
                steps += 1
        return steps

    return trial
