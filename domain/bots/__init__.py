"""The built-in bots. Each sees what its seat sees, and gives the same position the same move."""

from . import expert, general, greedy, greedy_general
from .bot import Bot, Choose

__all__ = ["BOTS", "Bot", "Choose"]

BOTS: dict[str, Bot] = {
    bot.name: bot
    for bot in (
        Bot("random", "Plays any legal move.", {}),
        Bot(
            "greedy",
            "Melds and knocks as soon as it can, and remembers nothing.",
            {"rummy": greedy.play_rummy, "gin": greedy.play_gin},
            greedy_general.play,
        ),
        Bot(
            "expert",
            "Remembers every card, reads the others' hands, and knows when to wait.",
            {"rummy": expert.play_rummy, "gin": expert.play_gin},
            general.play,
        ),
    )
}
