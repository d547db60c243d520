"""What a game says of its tournament."""

from .fields import Open, integer, text, time


class Fixture(Open):
    """The tournament that a game belongs to."""

    id = text("The id of the tournament.")
    round = integer()
    join_by = time("A player who has not joined the game by then loses it.")
