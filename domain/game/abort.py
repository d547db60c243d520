"""Ending a game with no result: a table of bots, or a game that has hardly begun."""

from .commands import Abort
from .events import Event, GameAborted
from .fixtures import refuse_in_a_tournament
from .refusal import Refusal, not_seated
from .state import Game


def abort(game: Game, command: Abort) -> list[Event]:
    player = command.player
    seat = game.seat_of(player.id) if player else None
    if player and _only_bots_play(game) and player.id != game.created.creator:
        raise Refusal("forbidden", "Only the player who created this table of bots can abort it.")
    if player and seat is None and not _only_bots_play(game):
        if player.id == game.created.creator and game.status == "open":
            raise Refusal("not_seated", "You have no seat. To cancel your table, use /leave.")
        raise not_seated()
    if game.status == "finished" or game.called_off:
        raise Refusal("game_not_active", "This game is over.")
    if player:
        refuse_in_a_tournament(game, "aborted")
    if player and not may_abort(game, seat):
        raise Refusal(
            "too_late_to_abort",
            "A game can be aborted only until every seat has had a turn, or its first deal ends. "
            "To give it up, resign.",
        )
    return [GameAborted(player)]


def may_abort(game: Game, seat: int | None) -> bool:
    """Whether this seat's player may abort the game, or at a table of bots its creator."""
    if game.status == "finished" or game.called_off or game.created.fixture:
        return False
    if seat is None or _only_bots_play(game):
        return _only_bots_play(game)
    if (deal := game.deal) is None:
        return True
    in_first_round = deal.number == 1 and deal.turns < len(game.seats)
    return in_first_round and game.turn is not None and not game.seats[seat].resigned


def _only_bots_play(game: Game) -> bool:
    return game.is_bot_table or (game.is_deserted and game.created.rules_version >= 3)
