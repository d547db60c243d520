"""A game before its first deal: creating it, taking and leaving seats, starting."""

import re
from collections import Counter

from .cards import spell
from .commands import CreateGame, Decline, Join, Leave, Start
from .dealing import next_deal
from .events import (
    Event,
    GameCreated,
    GameStarted,
    InvitationDeclined,
    Player,
    PlayerJoined,
    PlayerLeft,
    Setup,
    StartRequested,
)
from .evolve import after, begin, evolve
from .fixtures import refuse_in_a_tournament
from .refusal import Refusal, invalid, not_seated, quoted
from .scoring import is_decided
from .shuffle import seed_from
from .state import Game
from .variants import Variant

ENTROPY = re.compile(r"[A-Za-z0-9_-]{1,64}")
_SEAT_PLAN = re.compile(r"open|bot:.+|player:.+")


def create(command: CreateGame) -> list[Event]:
    """The first events of a game: its creation, its creator's seat, and its start if it is full."""
    creator, setup, seats = command.creator, command.setup, checked_seats(command)
    own = creator and f"player:{creator.id}"
    created = GameCreated(
        game=command.game,
        variant=command.variant,
        seats=seats,
        seed=seed_from(setup.seed) if setup and setup.seed is not None else command.seed,
        creator=creator.id if creator else None,
        setup=setup,
        auto_start=command.auto_start,
        listed=command.listed,
        rematch_of=command.rematch_of,
        rules_version=command.rules_version,
        rated=command.rated,
        fixture=command.fixture,
    )
    game = begin(created)
    return [
        created,
        *(join(game, Join(creator)) if creator and own in seats else _auto_start(game)),
    ]


def checked_seats(command: CreateGame) -> tuple[str, ...]:
    """The seats with `me` spelled out, or the refusal that `create` would give."""
    own = command.creator and f"player:{command.creator.id}"
    seats = tuple(own if own and plan == "me" else plan for plan in command.seats)
    _check_seats(seats, command.variant)
    if command.setup is not None:
        _check_setup(command.setup, command.variant, len(seats))
    return seats


def rematch(game: Game, asker: Player, new_id: str, seed: bytes) -> CreateGame:
    """The command that sets up the same table again, with everybody's seat kept."""
    if game.seat_of(asker.id) is None:
        raise Refusal("not_seated", "Only a player of this game can ask for a rematch.")
    if not is_decided(game):
        raise Refusal("game_not_finished", "A rematch has to wait for the end of this game.")
    seats = tuple(
        f"player:{seat.player.id}" if seat.player else plan
        for seat, plan in zip(game.seats, game.created.seats, strict=True)
    )
    return CreateGame(
        game=new_id,
        variant=game.variant.with_rules(game.variant.rules),  # With the rules added since.
        seats=seats,
        seed=seed,
        creator=asker,
        setup=Setup() if game.practice else None,
        auto_start=game.created.auto_start or game.starts_when_full,
        listed=game.created.listed,
        rematch_of=game.id,
        rated=game.created.rated,
    )


def join(game: Game, command: Join) -> list[Event]:
    _check_entropy(command.entropy)
    if (own := game.seat_of(command.player.id)) is not None:
        raise Refusal("already_seated", f"You have seat {own} in this game.")
    if game.deal is not None:
        raise Refusal("game_full", "This game has started. You can still watch it.")
    _require_open(game)
    free = [seat.reserved_for if not seat.taken else "" for seat in game.seats]
    if command.player.id not in free and None not in free:
        raise Refusal("game_full", "Every seat is taken, or kept for somebody else.")
    seat = free.index(command.player.id if command.player.id in free else None)
    joined = PlayerJoined(seat, command.player, command.entropy)
    return [joined, *_auto_start(evolve(game, joined))]


def leave(game: Game, command: Leave) -> list[Event]:
    seat = game.seat_of(command.player.id)
    if seat is None and command.player.id != game.created.creator:
        raise not_seated()
    _require_open(game, " To give it up, resign.")
    refuse_in_a_tournament(game, "left")
    return [PlayerLeft(seat, command.player)]


def decline(game: Game, command: Decline) -> list[Event]:
    """The table can then never fill, so the game is cancelled."""
    if (own := game.seat_of(command.player.id)) is not None:
        raise Refusal("already_seated", f"You have taken seat {own}. Leave it first.")
    kept = [seat.reserved_for for seat in game.seats]
    if command.player.id not in kept:
        raise Refusal("not_seated", "No seat is kept for you in this game.")
    _require_open(game)
    refuse_in_a_tournament(game, "declined")
    return [InvitationDeclined(kept.index(command.player.id), command.player)]


def start(game: Game, command: Start) -> list[Event]:
    _check_entropy(command.entropy)
    if command.player_id != game.created.creator:
        raise Refusal("forbidden", "Only the player who created this game can start it.")
    _require_open(game)
    if waiting := [str(number) for number, seat in enumerate(game.seats) if not seat.taken]:
        if command.when_full:
            return _request_start(game, command.entropy)
        raise Refusal("seats_open", f"Not every seat is taken yet. Open: {', '.join(waiting)}.")
    return _start(game, command.entropy)


def _request_start(game: Game, entropy: str | None) -> list[Event]:
    if not game.starts_when_full:
        return [StartRequested(entropy)]
    if entropy is not None and entropy not in game.entropy:
        raise Refusal("start_requested", "This game starts when it is full, with earlier entropy.")
    return []  # A retry.


def _auto_start(game: Game) -> list[Event]:
    full = all(seat.taken for seat in game.seats)
    return _start(game, None) if full and (game.created.auto_start or game.starts_when_full) else []


def _start(game: Game, entropy: str | None) -> list[Event]:
    started = GameStarted((*game.entropy, entropy) if entropy else game.entropy)
    return [started, next_deal(after(game, [started]))]


def _require_open(game: Game, advice: str = "") -> None:
    if game.status == "active":
        raise Refusal("game_not_open", f"This game has started.{advice}")
    if game.status == "finished" or game.called_off:
        raise Refusal("game_not_open", "This game is over.")


def _check_entropy(entropy: str | None) -> None:
    if entropy is not None and not ENTROPY.fullmatch(entropy):
        raise invalid("entropy", "Use 1 to 64 of A-Z, a-z, 0-9, _ and -.")


def check_seat_count(variant: Variant, seats: int) -> None:
    counts = variant.seat_counts
    if type(seats) is not int or seats not in counts:
        allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        raise invalid("seats", f"{variant.title} is for {allowed} players, not {quoted(seats)}.")


def _check_seats(seats: tuple[str, ...], variant: Variant) -> None:
    check_seat_count(variant, len(seats))
    for plan in seats:
        if not _SEAT_PLAN.fullmatch(plan):
            raise invalid("seats", f"{quoted(plan)} is not me, open, bot:NAME or player:ID.")
        if plan.startswith("player:") and seats.count(plan) > 1:
            raise invalid("seats", "No player can have two seats; name `me` once at most.")


def _check_setup(setup: Setup, variant: Variant, seats: int) -> None:
    dealer = setup.dealer
    if dealer is not None and not (type(dealer) is int and 0 <= dealer < seats):
        raise invalid("practice.dealer", f"Must be a seat from 0 to {seats - 1}.")
    pack = Counter(variant.pack(seats))
    for index, deck in enumerate(map(Counter, setup.decks)):
        if deck != pack:
            faults = {"Missing": pack - deck, "Too many": deck - pack}
            named = [f"{fault}: {spell(cards)}." for fault, cards in faults.items() if cards]
            problem = f"Must be a whole pack of {pack.total()} cards. {' '.join(named)}"
            raise invalid(f"practice.decks.{index}", problem)
