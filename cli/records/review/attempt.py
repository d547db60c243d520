"""Reviewing many games, of which one may fail."""

from collections.abc import Sequence

import click

from rommi.domain.game import Json, replay
from rommi.domain.game.events import Entry
from rommi.domain.plain_text import printable
from rommi.domain.review import no_review, review

FAILED = 3


class Reviewer:
    exit_code = 0

    def skip(self, error: click.ClickException) -> None:
        error.show()
        self.exit_code = error.exit_code

    def review(self, log: Sequence[Entry]) -> Json:
        """A game that cannot be reviewed is reported at once, and stops no other."""
        try:
            return review(log)
        except Exception as error:
            self.exit_code, game_id = FAILED, replay(log[:1]).id
            why = f"The reviewer met a fault of its own in this game: {error!r}."
            click.echo(printable(f"Game {game_id} could not be reviewed. {why}"), err=True)
            return no_review(game_id, why)
