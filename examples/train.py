"""Train a Basic Rummy agent with MaskablePPO, and save it for trained_bot.py.

pip install '.[learning]' sb3-contrib
python examples/train.py
rommi arena examples/trained_bot.py random --games 100
"""

import argparse

import gymnasium
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.env_util import make_vec_env

from rommi import learning


def make_env():
    """The network reads only the observation: MaskablePPO calls `action_masks` for the mask."""
    env = learning.gym_env("rummy", opponents=["random"], rules={"deals": 1}, reward="points")
    space = env.observation_space["observation"]
    return gymnasium.wrappers.TransformObservation(env, lambda seen: seen["observation"], space)


def train(steps, seed):
    torch.set_num_threads(1)  # The network is too small to gain from more.
    model = MaskablePPO(
        "MlpPolicy",
        make_vec_env(make_env, n_envs=16, seed=seed),
        n_steps=256,
        batch_size=512,
        n_epochs=3,
        learning_rate=1e-3,
        gamma=0.97,
        gae_lambda=0.8,
        seed=seed,
        verbose=1,
    )
    model.learn(steps, log_interval=10).save("agent.zip")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train an agent, and save it as agent.zip.")
    parser.add_argument("--steps", type=int, default=300_000)
    parser.add_argument("--seed", type=int, default=1)
    train(**vars(parser.parse_args()))
