"""Tools for training agents. They need the extra `rommi[learning]`; the server needs none."""

try:
    import gymnasium

    from .aec import RommiEnv
except ModuleNotFoundError as error:
    error.add_note("It is in the extra rommi[learning]: pip install '.[learning]'")
    raise

from .encoding import Encoding, Observation
from .policy import bot
from .single_agent import SingleAgentEnv

__all__ = ["Encoding", "Observation", "RommiEnv", "SingleAgentEnv", "bot", "env", "gym_env"]

env = RommiEnv
gym_env = SingleAgentEnv

gymnasium.register("Rommi-v0", "rommi.learning:gym_env")
