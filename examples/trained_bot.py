"""The agent that train.py saved, as a bot. Try: rommi arena trained_bot.py random"""

import torch
from sb3_contrib import MaskablePPO

from rommi import learning

torch.set_num_threads(1)  # The arena already runs a game on each core.
model = MaskablePPO.load("agent.zip")


def policy(seen):
    mask = seen["action_mask"]
    action, _ = model.predict(seen["observation"], action_masks=mask, deterministic=True)
    return action


choose = learning.bot(policy, variant="rummy", seats=2)
