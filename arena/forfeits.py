"""Keeps the positions in which a bot failed, for its author to call `choose` on again."""

import json
import re
from collections import Counter
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path

from rommi.domain.game import Json
from rommi.domain.plain_text import printable

KEPT_PER_BOT = 5


class ForfeitFolder:
    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        self.folder, self._say = folder, say
        self._counts: Counter[str] = Counter()

    def report(self, bot: str, where: str, reason: str, game: Json, events: list[Json]) -> None:
        """Print a bot's first forfeit with its traceback, and the next few without."""
        self._counts[bot] += 1
        if self._counts[bot] > KEPT_PER_BOT:
            return
        summary, *details = (printable(line, 500) for line in reason.split("\n"))
        lines = [f"{printable(bot)} forfeits {where}: it {summary}"]
        lines += details if self._counts[bot] == 1 else []
        position = {"bot": bot, "reason": reason, "game": game, "events": events}
        lines.append(self._save(bot, json.dumps(position, indent=1)))
        if self._counts[bot] == KEPT_PER_BOT:
            lines.append("Its further positions are not saved.")
        self._say("\n  ".join(lines))

    def _save(self, bot: str, text: str) -> str:
        # The folders are in the name, because in a competition every file may be called bot.py.
        stem = re.sub(r"[^\w-]+", "_", bot.removesuffix(".py"))[-50:].strip("_")
        # The hash keeps one position from overwriting another.
        path = self.folder / f"{stem}-{sha256(text.encode()).hexdigest()[:8]}.json"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            path.write_text(text + "\n")
        except OSError as error:
            return f"The position cannot be saved in {printable(str(path))}: {error.strerror}."
        return f"The position is in {printable(str(path))}"
