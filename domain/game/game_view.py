"""A game as one viewer may see it. Whatever is not named here stays hidden."""

from typing import Literal

from .abort import may_abort
from .cards import names
from .clock import deadline
from .events import DealEnded, Player
from .fixtures import fixture_view
from .melds import kind_of
from .moves import Json
from .play import legal_moves
from .scoring import PLAYED_OUT, is_rated, places
from .state import Deal, Game, Result, Seat
from .times import format_time

Viewer = int | Literal["all"] | None
"""A seat; `all` for every card open; None for a spectator."""


def game_view(game: Game, viewer: Viewer, *, stand_in: bool = False) -> Json:
    """A seat that has resigned has no moves, unless the viewer is the bot that stands in for it."""
    you = viewer if isinstance(viewer, int) else None
    fixture = game.created.fixture
    in_turn = you is not None and you == game.turn and (stand_in or not game.seats[you].resigned)
    placed = places(game) if game.winners else [None] * len(game.seats)
    return {
        "id": game.id,
        "variant": game.variant.name,
        "wins": game.variant.wins,
        "status": game.status,
        "version": game.version,
        "practice": game.practice,
        "rated": is_rated(game),
        "rules": dict(game.variant.rules),
        "commitment": game.commitment,
        "creator": game.created.creator,
        "auto_start": game.created.auto_start,
        "starts_when_full": game.starts_when_full,
        "abortable": may_abort(game, you),
        "listed": game.created.listed,
        "created_at": format_time(game.created_at),
        "updated_at": format_time(game.updated_at),
        "you": you,
        "seats": [
            _seat_view(number, seat, game.deal, placed[number])
            for number, seat in enumerate(game.seats)
        ],
        "deal": game.deal and _deal_view(game, game.deal, viewer),
        "legal_moves": [move.body() for move in legal_moves(game)] if in_turn else [],
        "results": [*map(_result_view, game.results)],
        "bonuses": _bonuses(game),
        "winners": list(game.winners),
        "end_reason": game.end_reason,
        "tournament": fixture and fixture_view(fixture, game.created_at),
        "rematch_of": game.created.rematch_of,
        "rematch": None,  # Filled in by the API: a finished log cannot name its rematch.
    }


def player_view(player: Player) -> Json:
    return {"id": player.id, "name": player.name}


def _seat_view(number: int, seat: Seat, deal: Deal | None, place: int | None) -> Json:
    return {
        "seat": number,
        "player": seat.player and player_view(seat.player),
        "bot": seat.bot,
        "reserved_for": None if seat.player else seat.reserved_for,
        "cards": len(deal.hands[number]) if deal else 0,
        "score": seat.score,
        "place": place,
        "dropped": deal is not None and number in dict(deal.drops),
        "out": seat.out_after is not None,
        "resigned": seat.resigned,
        "forfeited": seat.forfeited,
        "missed_turns": seat.turns_missed,
        "declined": seat.declined,
    }


def _deal_view(game: Game, deal: Deal, viewer: Viewer) -> Json:
    hand = deal.hands[viewer] if isinstance(viewer, int) else None
    runs_out = deadline(game)
    view = {
        "number": deal.number,
        "first_seq": deal.first_seq,
        "dealer": deal.dealer,
        "turn": game.turn,
        "phase": deal.phase,
        "deadline": None if runs_out is None else format_time(runs_out),
        "hand": None if hand is None else names(hand),
        "stock": len(deal.stock),
        "discard": names(deal.discard),
        "spread": "deep_draw" in game.variant.features,
        "melds": [
            {"id": id_, "seat": meld.seat, "kind": kind_of(meld.cards), "cards": names(meld.cards)}
            for id_, meld in enumerate(deal.melds)
        ],
        "score": deal.ending and _score_view(game, deal, deal.ending),
        "terms": game.variant.terms(deal),
        **game.variant.deal_facts(deal, hand),
    }
    if viewer == "all":
        view["hands"] = [names(each) for each in deal.hands]
    return view


def _result_view(result: Result) -> Json:
    return {**vars(result), "added": list(result.added)}


def _score_view(game: Game, deal: Deal, ending: DealEnded) -> Json:
    score = game.variant.score(deal, ending)
    sums = [
        {"points": score.points(seat), "lines": [x._asdict() for x in score.lines.get(seat, ())]}
        for seat in range(len(game.seats))
    ]
    held = [card for hand in ending.hands for card in hand]
    arranged = [each.deadwood for each in ending.arrangements]
    return {
        "winner": score.winner,
        **({"points": 0, "lines": []} if score.winner is None else sums[score.winner]),
        "seats": sums,
        "hands": arranged or [game.variant.count(hand, deal) for hand in ending.hands],
        "values": {card.name: game.variant.value(card, deal) for card in held},
        "reason": _why_blocked(game, deal) if score.winner is None else None,
    }


def _why_blocked(game: Game, deal: Deal) -> str:
    at_limit = deal.discards >= game.variant.max_turns
    cause = "The turn limit was reached" if at_limit else "The stock ran out"
    return f"{cause} before anybody had won."


def _bonuses(game: Game) -> list[Json]:
    if game.end_reason not in PLAYED_OUT:
        return []
    return [
        {"seat": number, **line._asdict()}
        for number, seat in enumerate(game.seats)
        for line in game.variant.bonus_lines(seat, won=number in game.winners)
        if line.points
    ]
