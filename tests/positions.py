"""Positions written as text, and moves played on them. Seat 0 is in turn; the last seat dealt."""

from dataclasses import replace

import pytest

from rommi.domain import Table
from rommi.domain.game import Refusal, after, decide, legal_moves, parse_move
from rommi.domain.game.cards import parse_card, parse_cards, spell
from rommi.domain.game.commands import Conclude, Play
from rommi.domain.game.state import Meld


def given(
    hand="2C 9D",
    *,
    others=("KC QD",),
    melds=(),
    pile="8S",
    stock="3S 5D JC 7D",
    phase="play",
    scores=None,
    deal=1,
    variant="rummy",
    **rules,
):
    """A game of just these cards. The stock is top first, the pile top last; seat 1 has melded."""
    hands = [hand, *others]
    game = Table(variant, len(hands), rules, seed="position", dealer=len(hands) - 1).state
    position = replace(
        game.deal,
        number=deal,
        hands=tuple(tuple(sorted(parse_cards(each))) for each in hands),
        melds=tuple(Meld(1, parse_cards(meld)) for meld in melds),
        opened=frozenset([1] if melds else []),
        upcard=parse_card(pile.split()[0]),
        discard=parse_cards(pile),
        stock=parse_cards(stock),
        phase=phase,
    )
    scores = scores or [0] * len(hands)
    seats = (replace(seat, score=score) for seat, score in zip(game.seats, scores, strict=True))
    return replace(game, deal=position, seats=tuple(seats))


def run(game, *commands, at=0):
    for command in commands:
        game = after(game, decide(game, command), at)
    return game


def command_for(game, move, seat=None):
    return Play(game.deal.turn if seat is None else seat, parse_move(move))


def played(game, *moves, seat=None, at=0):
    """The game after moves such as `discard KS`, each by `seat` or else by the seat in turn."""
    for move in moves:
        game = run(game, command_for(game, move, seat), at=at)
    return game


def scored(game, *moves, seat=None):
    """The game after moves that end a deal, and after a worker has seen to it."""
    return run(played(game, *moves, seat=seat), Conclude())


def refused(game, command):
    with pytest.raises(Refusal) as caught:
        decide(game, command)
    return caught.value


def refusal(game, move, seat=None):
    """The code with which a move is refused."""
    return refused(game, command_for(game, move, seat)).code


def moves(game, kind=""):
    """The legal moves as text, or those of one kind."""
    return {str(move) for move in legal_moves(game) if move.type.startswith(kind)}


def hand_of(game, seat=0):
    return spell(game.deal.hands[seat])


def melds_of(game):
    return [spell(meld.cards) for meld in game.deal.melds]


def result_of(game):
    last = game.results[-1]
    return last.reason, last.winner, last.points
