"""What a player is told about a game, on their stream and at their webhook. It names no card."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from .state import Game

Fact = tuple[str, tuple[int, ...]]
"""A notice's type, and what distinguishes it from others of that type in the same game."""


class Notice(NamedTuple):
    type: str
    game: str
    version: int


def audience_of(game: Game) -> set[str]:
    """The ids of its players, of those whom it invites, and of its creator."""
    ids = [seat.player.id if seat.player else seat.reserved_for for seat in game.seats]
    return {each for each in (*ids, game.created.creator) if each}


def facts_for(player_id: str, game: Game) -> list[Fact]:
    seat = game.seat_of(player_id)
    invited = seat is None and any(each.reserved_for == player_id for each in game.seats)
    if seat is None and not invited and game.created.creator != player_id:
        return []
    facts: list[Fact] = []
    if game.invites(player_id):
        facts.append(("invited", ()))
    if not invited and any(each.declined for each in game.seats):
        facts.append(("declined", ()))
    if deal := game.deal:
        facts.append(("started", ()))
        if seat is not None and game.turn == seat and game.seats[seat].person:
            facts.append(("your_turn", (deal.number, deal.discards, deal.passes)))
    if game.status == "finished":
        facts.append(("ended", ()))
    return facts


def notices_of(game: Game, facts: Iterable[Fact], told: Container[Fact]) -> list[Notice]:
    return [Notice(fact[0], game.id, game.version) for fact in facts if fact not in told]
