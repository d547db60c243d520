"""From a state and an event to the next state. Events are trusted, and never checked here."""

from collections.abc import Callable, Iterable
from typing import Any

from . import events as ev
from .absence import overdue_seats
from .events import Entry, Event
from .evolve_deal import DEAL_CHANGES, put
from .shuffle import commitment_to
from .state import (
    MAX_TURN_MS,
    MISSED_TURNS_TO_RESIGN,
    Deal,
    Game,
    Result,
    Seat,
    replace,
)

RESULTS_KEPT = 20


def begin(created: ev.GameCreated, at: int = 0) -> Game:
    """The state after a game's first event."""
    seats = tuple(map(_planned_seat, created.seats))
    return Game(created.game, created.variant, created, commitment_to(created.seed), seats, at, at)


def evolve(game: Game, event: Event, at: int = 0) -> Game:
    """The state after any later event."""
    if change_deal := DEAL_CHANGES.get(type(event)):
        before = game.deal
        assert before is not None, "only a deal in play changes"
        deal = change_deal(before, event, at, game.variant)
        seat = game.seats[before.turn]
        if seat.turns_missed and _ended_in_time(game, deal):
            game = _with_seat(game, before.turn, turns_missed=0)
        if not seat.has_moved and seat.person and _is_own_move(event, before):
            game = _with_seat(game, before.turn, has_moved=True)
        return game.advanced(deal, at)
    game = _GAME_CHANGES[type(event)](game, event, at)
    return game.advanced(game.deal, at)


def after(game: Game, events: Iterable[Event], at: int = 0) -> Game:
    for event in events:
        game = evolve(game, event, at)
    return game


def replay(entries: Iterable[Entry], game: Game | None = None) -> Game:
    """The state after a whole log, or after the entries that follow `game`."""
    for _, at, event in entries:
        if game is None:
            assert isinstance(event, ev.GameCreated), "a log starts with game_created"
            game = begin(event, at)
        else:
            game = evolve(game, event, at)
    assert game is not None, "a log is never empty"
    return game


def _planned_seat(plan: str) -> Seat:
    kind, _, name = plan.partition(":")
    return Seat(bot=name) if kind == "bot" else Seat(reserved_for=name or None)


def _with_seat(game: Game, number: int, **changes: Any) -> Game:
    return replace(game, seats=put(game.seats, number, replace(game.seats[number], **changes)))


def _with_entropy(game: Game, entropy: str | None) -> Game:
    return replace(game, entropy=(*game.entropy, entropy)) if entropy else game


def _with_scores(game: Game, scores: tuple[int, ...]) -> Game:
    seats = (replace(seat, score=score) for seat, score in zip(game.seats, scores, strict=True))
    return replace(game, seats=tuple(seats))


def _is_own_move(event: Event, deal: Deal) -> bool:
    """Whether this is the first event of a turn that the clock is not playing."""
    return (
        isinstance(event, ev.CardDrawn | ev.UpcardPassed | ev.PlayerDropped) and not deal.timed_out
    )


def _ended_in_time(game: Game, deal: Deal) -> bool:
    """Whether the seat in turn has just finished its turn without a timeout."""
    before = game.current_deal
    if before.timed_out:
        return False
    if deal.phase != "scoring":
        return deal.turn != before.turn
    # If the deal ended before a draw, this seat moved only if it drew from the empty stock.
    return before.phase == "play" or game.facing_empty_stock


def _player_joined(game: Game, event: ev.PlayerJoined, at: int) -> Game:
    return _with_entropy(_with_seat(game, event.seat, player=event.player), event.entropy)


def _player_left(game: Game, event: ev.PlayerLeft, at: int) -> Game:
    if event.seat is not None:
        game = _with_seat(game, event.seat, player=None)
    if event.player.id == game.created.creator:
        return replace(game, called_off="cancelled")
    return replace(game, departures=(*game.departures, event.player.id))


def _invitation_declined(game: Game, event: ev.InvitationDeclined, at: int) -> Game:
    return replace(_with_seat(game, event.seat, declined=True), called_off="cancelled")


def _start_requested(game: Game, event: ev.StartRequested, at: int) -> Game:
    return replace(_with_entropy(game, event.entropy), starts_when_full=True)


def _game_aborted(game: Game, event: ev.GameAborted, at: int) -> Game:
    seat = game.seat_of(event.player.id) if event.player else None
    if seat is not None and game.deal and overdue_seats(game, at) <= {seat}:
        game = _with_seat(game, seat, aborted=True)
    if game.is_deserted:  # Whoever ends it, those who resigned or are out have lost.
        game = replace(game, seats=tuple(replace(s, aborted=not s.can_win) for s in game.seats))
    return replace(
        game, called_off="aborted", deal=game.deal and replace(game.deal, phase="scoring")
    )


def _game_started(game: Game, event: ev.GameStarted, at: int) -> Game:
    return replace(game, status="active", entropy=event.entropy, departures=())


def _deal_started(game: Game, event: ev.DealStarted, at: int) -> Game:
    deal = Deal(
        number=event.deal,
        first_seq=game.version + 1,
        dealer=event.dealer,
        upcard=event.upcard,
        hands=tuple(map(event.hand, range(event.seats))),
        stock=event.stock,
        discard=(event.upcard,),
        turn=event.order[0],
        playing=event.order,
        wild=event.wild,
        phase=game.variant.first_phase,
        turn_started_at=at,
    )
    return replace(game, deal=deal)


def _turn_timed_out(game: Game, event: ev.TurnTimedOut, at: int) -> Game:
    game = _with_seat(game, event.seat, turns_missed=game.seats[event.seat].turns_missed + 1)
    return replace(game, deal=replace(game.current_deal, timed_out=True))


def _player_resigned(game: Game, event: ev.PlayerResigned, at: int) -> Game:
    deal = game.current_deal
    silent = game.turn == event.seat and game.variant.turn_seconds is None
    silent = silent and at >= deal.turn_started_at + (deal.time_left or MAX_TURN_MS)
    forfeited = silent or game.seats[event.seat].turns_missed >= MISSED_TURNS_TO_RESIGN
    early = not game.results
    game = _with_seat(game, event.seat, resigned=True, forfeited=forfeited, resigned_early=early)
    if len(game.contenders) > 1:
        return game
    return replace(game, deal=replace(deal, phase="scoring"))


def _deal_scored(game: Game, event: ev.DealScored, at: int) -> Game:
    ending = game.current_deal.ending
    added = tuple([now - then for now, then in zip(event.scores, game.scores, strict=True)])
    result = Result(event.deal, event.winner, event.points, ending.reason if ending else "", added)
    if event.winner is not None:
        game = _with_seat(game, event.winner, deals_won=game.seats[event.winner].deals_won + 1)
    for number, seat in enumerate(game.seats):
        if seat.out_after is None and game.variant.is_out(event.scores[number]):
            game = _with_seat(game, number, out_after=event.deal)
    results, scored = (*game.results, result)[-RESULTS_KEPT:], game.scored or any(added)
    return replace(_with_scores(game, event.scores), results=results, scored=scored)


def _game_ended(game: Game, event: ev.GameEnded, at: int) -> Game:
    return replace(
        _with_scores(game, event.scores),
        status="finished",
        winners=event.winners,
        end_reason=event.reason,
        deal=game.deal and replace(game.deal, phase="over"),
    )


_GAME_CHANGES: dict[type[Event], Callable[[Game, Any, int], Game]] = {
    ev.PlayerJoined: _player_joined,
    ev.PlayerLeft: _player_left,
    ev.InvitationDeclined: _invitation_declined,
    ev.StartRequested: _start_requested,
    ev.GameAborted: _game_aborted,
    ev.GameStarted: _game_started,
    ev.DealStarted: _deal_started,
    ev.TurnTimedOut: _turn_timed_out,
    ev.PlayerResigned: _player_resigned,
    ev.DealScored: _deal_scored,
    ev.GameEnded: _game_ended,
}
