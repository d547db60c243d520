"""Keeps the positions in which a bot failed, for its author to call `choose` on again."""

import json
import re
from collections import Counter
from hashlib import sha256
from pathlib import Path

import click
from rich.console import Console

from rommi.cli.terminal.plain_text import printable
from rommi.domain.game import Json

KEPT_PER_BOT = 5

forfeits_option = click.option(
    "--forfeits",
    "forfeits_folder",
    type=click.Path(file_okay=False, path_type=Path),
    default="forfeits",
    show_default=True,
    help="Where to save the positions in which a bot failed.",
)


class ForfeitFolder:
    def __init__(self, folder: Path, console: Console) -> None:
        self.folder, self.console = folder, console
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
        self.console.print("\n  ".join(lines))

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
